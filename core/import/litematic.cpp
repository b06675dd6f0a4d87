#include "formats/anvil_chunk.hpp"
#include "formats/packing.hpp"
#include "import/readers.hpp"

namespace terrane {
namespace {

struct LitematicRegion {
    nbt::Tag fields;
    glm::dvec3 position;
    Box box;
};

LitematicRegion parseLitematicRegion(nbt::Tag fields)
{
    const std::optional<glm::dvec3> position = positionIn(fields["Position"]);
    const std::optional<glm::dvec3> size = positionIn(fields["Size"]);
    if (!position || !size)
        throwError(ErrorCode::Damaged, "a region's position or size is missing, or over the limit of 2^30");
    const glm::ivec3 extent(glm::abs(*size));
    ModelBuilder::requireSize(extent);
    const glm::ivec3 lowest(glm::min(*position, *position + *size + 1.0));
    return {fields, *position, {lowest, lowest + extent - 1}};
}

void readLitematicRegion(const LitematicRegion& region, int blocksVersion, ModelBuilder& model)
{
    const std::vector<ModelBuilder::Kind> palette =
        ModelBuilder::paletteOf(region.fields["BlockStatePalette"], blocksVersion);
    const Packing packing = Packing::forPalette(palette.size(), 2, true);
    const nbt::Tag longs = region.fields.require("BlockStates", nbt::Type::Longs);
    if (longs.size() < packing.longsFor(region.box.volume()))
        throwError(ErrorCode::Damaged, "it is damaged: a region has fewer blocks than its size says");
    std::size_t cell = 0;
    model.setAll(region.box, [&, bytes = longs.body()] {
        const std::uint32_t index = packing.at(bytes, cell++);
        if (index >= palette.size())
            throwError(ErrorCode::Damaged, "it is damaged: it uses block number {}, which its palette lacks", index);
        return palette[index];
    });

    const auto from = [](glm::dvec3 origin, nbt::Tag triple) {
        return positionIn(triple).transform([&](glm::dvec3 place) { return origin + place; });
    };
    // Version 1 wraps the NBT in an entry that holds the position.
    region.fields["TileEntities"].forEachItem([&](nbt::Tag entry) {
        model.attach(Attachment::Kind::BlockEntity, from(region.box.min, entry),
                     withoutPosition(entry["TileNBT"].orElse(entry)), blocksVersion);
    });
    region.fields["Entities"].forEachItem([&](nbt::Tag entry) {
        model.attach(Attachment::Kind::Entity, from(region.position, entry["Pos"].orElse(entry)),
                     withoutPosition(entry["EntityData"].orElse(entry)), blocksVersion);
    });
}

void readLitematic(const ImportFile& file, ModelBuilder& model)
{
    const nbt::Tag root = file.root;
    const int version = root["Version"].smallInteger();
    const int declared = root["MinecraftDataVersion"].smallInteger();
    const int fallback = version < 5 ? dataVersions::java112 : dataVersions::java1132;
    const int blocksVersion = declared > 0 ? declared : fallback;
    model.setFormat(std::format("litematic v{}", version), declared, blocksVersion);

    std::vector<LitematicRegion> regions;
    std::int64_t cells = 0;
    std::size_t ticks = 0;
    root.require("Regions", nbt::Type::Compound).forEachMember([&](std::string_view, nbt::Tag fields) {
        cells += regions.emplace_back(parseLitematicRegion(fields)).box.volume();
        ticks += fields["PendingBlockTicks"].size() + fields["PendingFluidTicks"].size();
        if (cells > ModelBuilder::maxCells)
            throwError(ErrorCode::TooLarge, "its regions have more than the limit of {} voxels",
                       ModelBuilder::maxCells);
    });
    for (const LitematicRegion& region : regions)
        model.clear(region.box);
    for (const LitematicRegion& region : regions | std::views::reverse)
        readLitematicRegion(region, blocksVersion, model);
    if (ticks > 0)
        model.warn(std::format("its {} pending block and fluid updates are left out", ticks));
}

} // namespace

constexpr ImportFormat litematicImport{
    ".litematic", [](const ImportFile& file) { return static_cast<bool>(file.root["Regions"]); }, readLitematic};

} // namespace terrane
