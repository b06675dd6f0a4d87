#include "formats/anvil_chunk.hpp"
#include "import/readers.hpp"

namespace terrane {
namespace {

void readStructure(const ImportFile& file, ModelBuilder& model)
{
    const nbt::Tag root = file.root;
    const int named = root["DataVersion"].smallInteger();
    const int blocksVersion = named > 0 ? named : dataVersions::java112;
    model.describe("structure", named, blocksVersion);
    const std::optional<glm::dvec3> size = placeIn(root["size"]);
    if (!size)
        abortWith("its size is not three numbers within the limit of {}", ModelBuilder::longestSide);
    ModelBuilder::requireSize(glm::i64vec3(*size));
    const Box box{{}, glm::ivec3(*size) - 1};
    const std::vector<ModelBuilder::Kind> palette =
        ModelBuilder::paletteOf(root["palette"].orElse(root["palettes"].firstItem()));
    if (const std::size_t palettes = root["palettes"].size(); palettes > 1)
        model.warn(std::format("it has {} alternative palettes, and only the first is used", palettes));

    root["blocks"].forEachItem([&](nbt::Tag entry) {
        const std::optional<glm::dvec3> place = placeIn(entry["pos"]);
        const auto index = static_cast<std::size_t>(entry["state"].smallInteger(-1));
        if (!place || !box.contains(glm::ivec3(*place)) || index >= palette.size())
            abortWith("it is damaged: a block lies outside its size, or is not in its palette");
        model.set(glm::ivec3(*place), palette[index]);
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

} // namespace terrane
