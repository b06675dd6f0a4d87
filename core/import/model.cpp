#include "import/model.hpp"

#include "base/addresses.hpp"
#include "base/text.hpp"
#include "formats/compression.hpp"
#include "formats/images/elevation.hpp"
#include "formats/images/unread_formats.hpp"
#include "formats/save_folder.hpp"
#include "formats/snbt.hpp"
#include "import/other_formats.hpp"
#include "import/readers.hpp"

namespace terrane {
namespace {

constexpr auto importFormats = addressesOf(TERRANE_IMPORT_FORMATS);

/// It has no mark, but its three sizes and a palette account for every byte.
bool isSlab6(std::string_view start, std::uintmax_t size)
{
    constexpr double headerAndPalette = 12 + 768;
    double volume = start.size() < 12 ? -1e6 : 1;
    for (std::size_t at = 0; at < 12 && volume > 0; at += 4)
        volume *= load<std::uint32_t, std::endian::little>(&start[at]);
    return volume + headerAndPalette == static_cast<double>(size);
}

/// Names what people bring by mistake.
void refuseLookalikes(const ImportFile& file)
{
    refuseBedrock(file.start);
    refuseByContent(file.start);
    // A region of the format before Anvil has the same header.
    if (lowered(file.path.extension().string()) == ".mcr")
        refuseByExtension(file.path);
    if (isSlab6(file.start, std::filesystem::file_size(file.path)))
        throwError("it is a Slab6 model, and only MagicaVoxel's .vox is read");
    if (Elevation::resembles(file.start))
        throwError(
            "it is a picture or an elevation file; to make land of it, give it to the heightmap generator as its file");
    if (const std::optional<std::string> unread = describeUnreadImage(file.path, file.start))
        throw Exception(*unread);
    if (file.start.starts_with("PK\3\4") && SaveFolder::resembles(file.path))
        throwError("it is a zipped Minecraft save; open it as a world");
    if (file.start.starts_with("PK\3\4"))
        throwError("it is a zip archive; unpack it first, unless it is a Bedrock .mcworld, which is not read");
}

[[noreturn]] void refuseAsUnknown(const ImportFile& file)
{
    refuseByExtension(file.path);
    if (file.root["Data"].type() == nbt::Type::Compound)
        throwError("it describes a Minecraft save, and holds no blocks; open its folder as a world");
    if (file.root)
        throwError("it is NBT, but no schematic, litematic or structure");
    if (file.start.find_first_not_of('\0') == std::string::npos)
        throwError("it is empty");
    const std::vector<std::string_view> known = Model::extensions();
    throwError("it is {}none of {}",
               std::ranges::contains(known, lowered(file.path.extension().string())) ? "cut short, or is " : "",
               joined(known));
}

/// Returns the file's NBT, whether it is compressed, plain or text. Empty if it has none.
std::string nbtIn(const ImportFile& file)
{
    constexpr std::uintmax_t largestText = 64 << 20;
    if (nbt::resemblesText(file.start)) {
        refuseByExtension(file.path);
        if (std::filesystem::file_size(file.path) > largestText)
            throwError("it is NBT as text, and larger than the limit of {} MiB; save it as .nbt", largestText >> 20);
        return nbt::parseText(readWhole(file.path)).file();
    }
    if (!file.start.starts_with("\x1f\x8b") && !file.start.starts_with('\x0a'))
        return {};
    // Text that starts with an empty line looks like NBT.
    refuseByExtension(file.start.starts_with('\x0a') ? file.path : "");
    std::string unpacked = gunzipped(readWhole(file.path));
    refuseBedrock(unpacked);
    refuseByContent(unpacked);
    if (!unpacked.starts_with('\x0a'))
        refuseByExtension(file.path);
    return unpacked;
}

void readAnyModel(const std::filesystem::path& path, ModelBuilder& model)
{
    if (std::filesystem::is_directory(path)) {
        if (SaveFolder::resembles(path))
            throwError("{} is a Minecraft save; open it as a world, or import one of its regions",
                       SaveFolder(path, {}).name);
        throwError("it is a folder");
    }
    ImportFile file{path, readStart(path, 8192)};
    refuseLookalikes(file);
    const std::string unpacked = nbtIn(file);
    if (!unpacked.empty()) {
        const nbt::Tag outer = nbt::Tag::checkedRootOf(unpacked);
        file.root = outer["Schematic"].orElse(outer);
    }
    const auto* format =
        std::ranges::find_if(importFormats, [&](const ImportFormat* each) { return each->recognises(file); });
    if (format == importFormats.end())
        refuseAsUnknown(file);
    (*format)->read(file, model);
}

} // namespace

std::vector<std::string_view> Model::extensions()
{
    return importFormats | std::views::transform(&ImportFormat::extension) | std::ranges::to<std::vector>();
}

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
        throwError("the file holds nothing but air");
    const auto lowestOf = [&](const Box& box) {
        return glm::min(placement.orientation.apply(box.min), placement.orientation.apply(box.max));
    };
    placement.corner += lowestOf(clip->box) - lowestOf(tight);
    Edit edit = pasteClip(clip, placement);
    edit.label = "Import";
    return edit;
}

} // namespace terrane
