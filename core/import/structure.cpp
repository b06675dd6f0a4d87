#include "formats/anvil_chunk.hpp"
#include "import/readers.hpp"

namespace terrane {
namespace {

/// As text, a structure has each block's state spelt out, like `minecraft:oak_log{axis:x}`.
class SpeltStates {
public:
    explicit SpeltStates(int dataVersion) : dataVersion_(dataVersion) {}

    const ModelBuilder::Kind& of(std::string_view text)
    {
        const auto [entry, isNew] = kinds_.try_emplace(text);
        if (isNew) {
            std::string state(text);
            for (char& letter : std::span(state).subspan(std::min(state.find('{'), state.size())))
                if (const std::size_t place = std::string_view("{}:").find(letter); place != std::string_view::npos)
                    letter = "[]="[place];
            entry->second = ModelBuilder::Kind::of(state, dataVersion_);
        }
        return entry->second;
    }

private:
    int dataVersion_;
    std::map<std::string_view, ModelBuilder::Kind> kinds_;
};

void readStructure(const ImportFile& file, ModelBuilder& model)
{
    const nbt::Tag root = file.root;
    const int named = root["DataVersion"].smallInteger();
    const int blocksVersion = named > 0 ? named : dataVersions::java112;
    model.describe("structure", named, blocksVersion);
    const std::optional<glm::dvec3> size = placeIn(root["size"]);
    if (!size)
        throwError(ErrorCode::Damaged, "its size is not three numbers within the limit of {}", ModelBuilder::longestSide);
    ModelBuilder::requireSize(glm::i64vec3(*size));
    const Box box{{}, glm::ivec3(*size) - 1};
    const std::vector<ModelBuilder::Kind> palette = ModelBuilder::paletteOf(
        root["blocks"] ? root["palette"].orElse(root["palettes"].firstItem()) : nbt::Tag(), blocksVersion);
    SpeltStates spelt(blocksVersion);
    if (const std::size_t palettes = root["palettes"].size(); palettes > 1)
        model.warn(std::format("it has {} alternative palettes, and only the first is used", palettes));

    root["blocks"].orElse(root["data"]).forEachItem([&](nbt::Tag entry) {
        const std::optional<glm::dvec3> place = placeIn(entry["pos"]);
        const auto index = static_cast<std::size_t>(entry["state"].smallInteger(-1));
        const bool isSpelt = entry["state"].type() == nbt::Type::Text;
        if (!place || !box.contains(glm::ivec3(*place)) || (!isSpelt && index >= palette.size()))
            throwError(ErrorCode::Damaged, "it is damaged: a block lies outside its size, or is not in its palette");
        model.set(glm::ivec3(*place), isSpelt ? spelt.of(entry["state"].body()) : palette[index]);
        if (const nbt::Tag fields = entry["nbt"])
            model.attach(Attachment::Kind::BlockEntity, place, withoutPlace(fields), blocksVersion);
    });
    root["entities"].forEachItem([&](nbt::Tag entry) {
        model.attach(Attachment::Kind::Entity, placeIn(entry["pos"]), withoutPlace(entry["nbt"]), blocksVersion);
    });
}

} // namespace

constexpr ImportFormat structureImport{
    ".nbt", [](const ImportFile& file) { return file.root["size"] && file.root["blocks"]; }, readStructure};
constexpr ImportFormat textStructureImport{
    ".snbt", [](const ImportFile& file) { return file.root["size"] && file.root["data"]; }, readStructure};

} // namespace terrane
