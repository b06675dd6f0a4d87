#include "base/text.hpp"
#include "formats/anvil_chunk.hpp"
#include "import/readers.hpp"

namespace terrane {
namespace {

class McEditBlocks {
public:
    McEditBlocks(nbt::Tag root, std::size_t volume)
        : ids_(root["Blocks"].body()),
          data_(root["Data"].body()),
          highIds_(root["AddBlocks"].body()),
          // WorldEdit starts with the low half of a byte, and the others with the high.
          firstShift_(root["WEOriginX"] || root["WEOffsetX"] ? 0 : 4),
          isClassic_(root["Materials"].body() == "Classic")
    {
        if (ids_.size() != volume || (data_.size() != volume && !(isClassic_ && data_.empty())))
            throwError(ErrorCode::Damaged, "its size makes {} voxels, but it has {} blocks and {} data values", volume,
                       ids_.size(), data_.size());
        root["SchematicaMapping"].forEachMember(
            [this](std::string_view name, nbt::Tag id) { names_.emplace(id.smallInteger(), name); });
        root["BlockIDs"].forEachMember([this](std::string_view id, nbt::Tag name) {
            names_.emplace(parseNumber<int>(id).value_or(-1), name.body());
        });
    }

    /// Returns air for a cell outside the file.
    LegacyBlock at(std::size_t cell) const
    {
        if (cell >= ids_.size())
            return 0;
        const int high = cell / 2 < highIds_.size() ? highIds_[cell / 2] >> (cell % 2 * 4 ^ firstShift_) & 15 : 0;
        return static_cast<LegacyBlock>(high << 12 | (ids_[cell] & 255) << 4 | (data_.empty() ? 0 : data_[cell] & 15));
    }

    ModelBuilder::Kind kindOf(LegacyCell cell)
    {
        const auto [entry, isNew] = kinds_.try_emplace(cell.key());
        if (isNew)
            entry->second = ModelBuilder::Kind::of(stateOf(cell)).withStateId(cell.block);
        return entry->second;
    }

    std::size_t unknownStates() const { return unknown_; }

private:
    std::string stateOf(LegacyCell cell)
    {
        constexpr int firstCloth = 21;
        constexpr std::array cloths{"red",  "orange", "yellow", "lime",    "green", "cyan", "light_blue", "light_blue",
                                    "blue", "purple", "purple", "magenta", "pink",  "gray", "light_gray", "white"};
        const int id = cell.block >> 4;
        if (isClassic_ && id >= firstCloth && id < firstCloth + std::ssize(cloths))
            return std::format("{}_wool", cloths[id - firstCloth]);
        const auto named = names_.find(id);
        const std::string_view name = named == names_.end() ? std::string_view() : named->second;
        if (const std::optional<std::string> state = cell.state();
            state && (!name.contains(':') || name.starts_with("minecraft:")))
            return *state;
        ++unknown_;
        return cell.placeholderState(name);
    }

    std::string_view ids_, data_, highIds_;
    std::size_t firstShift_;
    bool isClassic_;
    std::map<int, std::string_view> names_;
    boost::unordered_flat_map<std::uint32_t, ModelBuilder::Kind> kinds_;
    std::size_t unknown_ = 0;
};

void readMcEdit(const ImportFile& file, ModelBuilder& model)
{
    const nbt::Tag root = file.root;
    if (root["Materials"].body() == "Pocket")
        throwError(ErrorCode::Unsupported,
                   "it has the blocks of Bedrock (Pocket) Edition, and only Java Edition is read");
    model.setFormat("mcedit", 0, dataVersions::java112);
    const Box box{{}, schematicSize(root) - 1};
    const std::ptrdiff_t layer = std::ptrdiff_t{box.size().x} * box.size().z;
    McEditBlocks blocks(root, box.volume());
    model.clear(box);
    std::size_t next = 0;
    model.setAll(box, [&] {
        const std::size_t cell = next++;
        const LegacyBlock block = blocks.at(cell);
        if (block >> 4 == 0)
            return ModelBuilder::Kind();
        return blocks.kindOf(LegacyCell::of(block, [&](int rise) { return blocks.at(cell + rise * layer); }));
    });
    root["TileEntities"].forEachItem([&](nbt::Tag entry) {
        model.attach(Attachment::Kind::BlockEntity, positionIn(entry), withoutPosition(entry), dataVersions::java112);
    });
    // WorldEdit stores entities in world coordinates.
    const glm::dvec3 origin(root["WEOriginX"].smallInteger(), root["WEOriginY"].smallInteger(),
                            root["WEOriginZ"].smallInteger());
    root["Entities"].forEachItem([&](nbt::Tag entry) {
        model.attach(Attachment::Kind::Entity,
                     positionIn(entry["Pos"]).transform([&](glm::dvec3 place) { return place - origin; }),
                     withoutPosition(entry), dataVersions::java112);
    });
    if (blocks.unknownStates() > 0)
        model.warn(
            std::format("{} of its states are not Minecraft's own, and keep their numbers", blocks.unknownStates()));
    if (root["Biomes"])
        model.warn("its biomes are left out");
}

} // namespace

constexpr ImportFormat mcEditImport{
    ".schematic", [](const ImportFile& file) { return file.root["Blocks"].type() == nbt::Type::Bytes; }, readMcEdit};

} // namespace terrane
