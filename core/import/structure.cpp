#include "formats/anvil_chunk.hpp"
#include "import/readers.hpp"

namespace terrane {
namespace {

/// Parses and caches the states of a text structure, which are written like `minecraft:oak_log{axis:x}`.
class TextStates {
public:
    explicit TextStates(int dataVersion) : dataVersion_(dataVersion) {}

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
    const int declared = root["DataVersion"].smallInteger();
    const int blocksVersion = declared > 0 ? declared : dataVersions::java112;
    model.setFormat("structure", declared, blocksVersion);
    const std::optional<glm::dvec3> size = positionIn(root["size"]);
    if (!size)
        throwError(ErrorCode::Damaged, "its size is not three numbers within the limit of {}", ModelBuilder::maxSide);
    ModelBuilder::requireSize(glm::i64vec3(*size));
    const Box box{{}, glm::ivec3(*size) - 1};
    const std::vector<ModelBuilder::Kind> palette = ModelBuilder::paletteOf(
        root["blocks"] ? root["palette"].orElse(root["palettes"].firstItem()) : nbt::Tag(), blocksVersion);
    TextStates textStates(blocksVersion);
    if (const std::size_t palettes = root["palettes"].size(); palettes > 1)
        model.warn(std::format("it has {} alternative palettes, and only the first is used", palettes));

    root["blocks"].orElse(root["data"]).forEachItem([&](nbt::Tag entry) {
        const std::optional<glm::dvec3> place = positionIn(entry["pos"]);
        const auto index = static_cast<std::size_t>(entry["state"].smallInteger(-1));
        const bool isText = entry["state"].type() == nbt::Type::Text;
        if (!place || !box.contains(glm::ivec3(*place)) || (!isText && index >= palette.size()))
            throwError(ErrorCode::Damaged, "it is damaged: a block lies outside its size, or is not in its palette");
        model.set(glm::ivec3(*place), isText ? textStates.of(entry["state"].body()) : palette[index]);
        if (const nbt::Tag fields = entry["nbt"])
            model.attach(Attachment::Kind::BlockEntity, place, withoutPosition(fields), blocksVersion);
    });
    root["entities"].forEachItem([&](nbt::Tag entry) {
        model.attach(Attachment::Kind::Entity, positionIn(entry["pos"]), withoutPosition(entry["nbt"]), blocksVersion);
    });
}

} // namespace

constexpr ImportFormat structureImport{
    ".nbt", [](const ImportFile& file) { return file.root["size"] && file.root["blocks"]; }, readStructure};
constexpr ImportFormat textStructureImport{
    ".snbt", [](const ImportFile& file) { return file.root["size"] && file.root["data"]; }, readStructure};

} // namespace terrane
