#include "world/presets.hpp"

#include "formats/bytes.hpp"
#include "world/assets.hpp"
#include "world/documents.hpp"
#include "world/write_guard.hpp"

#include <boost/system/system_error.hpp>

#include <ranges>

namespace terrane {
namespace {

constexpr std::string_view presetFileName = "layer.json";

void copyAssets(const Layer& layer, const AssetFolder& from, const AssetFolder& to)
{
    for (const Asset& asset : layer.assets | std::views::values) {
        from.require(asset);
        to.keep(asset, from.pathOf(asset));
    }
}

} // namespace

void savePreset(const Layer& layer, const std::filesystem::path& world, const std::filesystem::path& preset)
{
    if (layer.storesChunks())
        throwError(ErrorCode::Invalid,
                   "a preset would hold none of the blocks of {:?}; export them as a schematic instead", layer.name);
    const std::filesystem::path folder = WriteGuard(world).require(preset, WriteGuard::Output::Folder);
    if (exists(folder) && (!is_directory(folder) || !is_empty(folder)))
        throwError(ErrorCode::AlreadyExists, "{} already exists; a preset needs a new or empty folder",
                   preset.string());
    create_directories(folder);
    copyAssets(layer, AssetFolder(world), AssetFolder(folder));
    writeFile(folder / presetFileName, toPreset(layer) + '\n');
}

Layer loadPreset(const std::filesystem::path& preset, const std::filesystem::path& world)
{
    const std::filesystem::path folder = preset.filename() == presetFileName ? preset.parent_path() : preset;
    if (!is_regular_file(folder / presetFileName))
        throwError(ErrorCode::NotFound, "there is no preset at {}: a preset is a folder that holds {}", preset.string(),
                   presetFileName);
    const Result<Layer> layer = attempt([&] {
        try {
            Layer read = parsePreset(toUtf8(readWhole(folder / presetFileName)));
            copyAssets(read, AssetFolder(folder), AssetFolder(world));
            return read;
        } catch (const boost::system::system_error& exception) { // Boost.JSON throws these.
            throw Exception({ErrorCode::Damaged, exception.code().message()});
        }
    });
    if (!layer)
        throwError(layer.error().code, "the preset {} cannot be used: {}", preset.string(), layer.error().message);
    return *layer;
}

} // namespace terrane
