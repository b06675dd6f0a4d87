#include "import/model.hpp"

#include "formats/compression.hpp"
#include "formats/images/elevation.hpp"
#include "formats/save_folder.hpp"
#include "import/readers.hpp"

namespace terrane {
namespace {

void readNbtModel(const std::filesystem::path& file, ModelBuilder& model)
{
    using enum nbt::Type;
    const std::string bytes = gunzipped(readWhole(file));
    refuseBedrock(bytes);
    const nbt::Tag outer = nbt::Tag::checkedRootOf(bytes);
    const nbt::Tag root = outer["Schematic"].orElse(outer);
    if (root["Regions"])
        readLitematic(root, model);
    else if (root["Blocks"].type() == Bytes)
        readMcEdit(root, model);
    else if (root["Width"])
        readSponge(root, model);
    else if (root["size"] && root["blocks"])
        readStructure(root, model);
    else if (root["Data"].type() == Compound)
        abortWith("it describes a Minecraft save, and holds no blocks; open its folder as a world");
    else
        abortWith("it is NBT, but no schematic, litematic or structure");
}

/// It has no mark, but its three sizes and a palette account for every byte.
bool isSlab6(std::string_view start, std::uintmax_t size)
{
    constexpr double headerAndPalette = 12 + 768;
    double volume = start.size() < 12 ? -1e6 : 1;
    for (std::size_t at = 0; at < 12 && volume > 0; at += 4)
        volume *= load<std::uint32_t, std::endian::little>(&start[at]);
    return volume + headerAndPalette == static_cast<double>(size);
}

void readAnyModel(const std::filesystem::path& file, ModelBuilder& model)
{
    if (std::filesystem::is_directory(file)) {
        if (SaveFolder::resembles(file))
            abortWith("{} is a Minecraft save; open it as a world, or import one of its regions",
                      SaveFolder(file).name);
        abortWith("it is a folder");
    }
    const std::string start = readStart(file, 8192);
    refuseBedrock(start);
    if (start.starts_with("VOX "))
        readVox(readWhole(file), model);
    else if (start.starts_with("MTSM"))
        readMts(readWhole(file), model);
    else if (isSlab6(start, std::filesystem::file_size(file)))
        abortWith("it is a Slab6 model, and only MagicaVoxel's .vox is read");
    else if (start.starts_with("\x1f\x8b") || start.starts_with('\x0a'))
        readNbtModel(file, model);
    else if (Elevation::resembles(start))
        abortWith("it is a picture; to make land of it, give it to the heightmap generator as its file");
    else if (start.starts_with("PK\3\4"))
        abortWith("it is a zip archive; unpack it first, unless it is a Bedrock .mcworld, which is not read");
    else if (RegionFile::resembles(start))
        readRegion(file, model);
    else if (start.find_first_not_of('\0') == std::string::npos)
        abortWith("it is empty");
    else
        abortWith("it is cut short, or is no .schem, .litematic, structure .nbt, .schematic, .mts, .vox or .mca");
}

} // namespace

Result<Model> Model::read(const std::filesystem::path& file, const JobControl& job)
{
    return attempt([&] {
               ModelBuilder builder(job);
               readAnyModel(file, builder);
               return std::move(builder).finish();
           })
        .transform_error(
            [&](const Error& error) { return Error{std::format("{}: {}", file.string(), error.message)}; });
}

Edit Model::paste(Placement placement) const
{
    if (!clip)
        abortWith("the file holds nothing but air");
    const auto lowestOf = [&](const Box& box) {
        return glm::min(placement.orientation.apply(box.min), placement.orientation.apply(box.max));
    };
    placement.corner += lowestOf(clip->box) - lowestOf(tight);
    Edit edit = pasteClip(clip, placement);
    edit.label = "Import";
    return edit;
}

} // namespace terrane
