#include "formats/anvil_chunk.hpp"
#include "import/readers.hpp"

namespace terrane {
namespace {

using SpongePalette = std::vector<std::optional<ModelBuilder::Kind>>;

SpongePalette readSpongePalette(nbt::Tag compound, int dataVersion)
{
    SpongePalette palette;
    compound.forEachMember([&](std::string_view state, nbt::Tag number) {
        const auto index = static_cast<std::size_t>(number.smallInteger(-1));
        if (index >= ModelBuilder::maxPaletteSize)
            throwError(ErrorCode::TooLarge, "its palette has a number outside the limits of 0 to {}",
                       ModelBuilder::maxPaletteSize - 1);
        palette.resize(std::max(palette.size(), index + 1));
        palette[index] = ModelBuilder::Kind::of(state, dataVersion);
    });
    return palette;
}

std::uint32_t takeVarint(ByteReader<>& in)
{
    std::uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        const auto byte = in.get<std::uint8_t>();
        value |= (byte & 127U) << shift;
        if (byte < 128)
            return value;
    }
    throwError(ErrorCode::Damaged, "it is damaged: a block's number is too long");
}

std::string spongePayload(nbt::Tag entry, int version)
{
    const std::string_view id = entry["Id"].body();
    if (version >= 3 && entry["Data"].type() == nbt::Type::Compound)
        return withoutPosition(entry["Data"], id);
    return withoutPosition(entry, id);
}

void readSponge(const ImportFile& file, ModelBuilder& model)
{
    const nbt::Tag root = file.root;
    const Box box{{}, schematicSize(root) - 1};
    const int declared = root["DataVersion"].smallInteger();
    const int version = root["Blocks"] ? 3 : std::min(root["Version"].smallInteger(declared == 0 ? 1 : 2), 2);
    if (const int claimed = root["Version"].smallInteger(); claimed > 3)
        throwError(ErrorCode::Unsupported, "it is a Sponge schematic of version {}, and 1 to 3 are read", claimed);
    const int blocksVersion = declared > 0 ? declared : dataVersions::java1132;
    model.setFormat(std::format("sponge v{}", version), declared, blocksVersion);

    const nbt::Tag blocks = root["Blocks"].orElse(root);
    const SpongePalette palette = readSpongePalette(blocks.require("Palette", nbt::Type::Compound), blocksVersion);
    ByteReader in(blocks.require(version == 3 ? "Data" : "BlockData", nbt::Type::Bytes).body());
    if (std::cmp_less(in.rest().size(), box.volume()))
        throwError(ErrorCode::Damaged, "its size is {} x {} x {}, but it has only {} bytes of blocks", box.size().x,
                   box.size().y, box.size().z, in.rest().size());
    model.clear(box);
    model.setAll(box, [&] {
        const std::uint32_t index = takeVarint(in);
        if (index < palette.size())
            if (const auto& kind = palette[index])
                return *kind;
        throwError(ErrorCode::Damaged, "it is damaged: it uses block number {}, which its palette lacks", index);
    });

    blocks["BlockEntities"].orElse(blocks["TileEntities"]).forEachItem([&](nbt::Tag entry) {
        model.attach(Attachment::Kind::BlockEntity, positionIn(entry["Pos"]), spongePayload(entry, version),
                     blocksVersion);
    });
    const glm::dvec3 offset = positionIn(root["Offset"]).value_or(glm::dvec3());
    const bool isFromWorldEdit2 = version < 3 && root["Metadata"]["WEOffsetX"];
    root["Entities"].forEachItem([&](nbt::Tag entry) {
        // In version 2, WorldEdit stores entities in world coordinates.
        const auto place = positionIn(entry["Pos"]).transform([&](glm::dvec3 stored) {
            const auto fits = [&](glm::dvec3 at) { return box.grownBy(1).contains(glm::ivec3(glm::floor(at))); };
            return fits(stored - offset) && (isFromWorldEdit2 || !fits(stored)) ? stored - offset : stored;
        });
        model.attach(Attachment::Kind::Entity, place, spongePayload(entry, version), blocksVersion);
    });
    if (root["Biomes"] || root["BiomeData"])
        model.warn("its biomes are left out");
}

} // namespace

glm::ivec3 schematicSize(nbt::Tag root)
{
    const auto side = [&](std::string_view name) {
        const nbt::Tag tag = root[name];
        if (!tag.integer())
            throwError(ErrorCode::Damaged, "its {} is missing", name);
        return tag.type() == nbt::Type::Short ? tag.smallInteger() & 0xffff : tag.smallInteger();
    };
    const glm::ivec3 size{side("Width"), side("Height"), side("Length")};
    ModelBuilder::requireSize(size);
    return size;
}

std::optional<glm::dvec3> positionIn(nbt::Tag triple)
{
    return triple.triple().transform([](const auto& parts) { return std::make_from_tuple<glm::dvec3>(parts); });
}

constexpr ImportFormat spongeImport{
    ".schem", [](const ImportFile& file) { return static_cast<bool>(file.root["Width"]); }, readSponge};

} // namespace terrane
