#include "save_generation.hpp"

#include "base/text.hpp"
#include "formats/compression.hpp"
#include "formats/nbt_json.hpp"
#include "formats/releases.hpp"

#include <boost/json/serialize.hpp>

namespace minecraft {

using namespace terrane;

namespace {

/// Returns a missing value if there is no such file.
nbt::Value contentOf(const std::filesystem::path& file)
{
    return exists(file) ? nbt::Value(nbt::Tag::checkedRootOf(gunzipped(readWhole(file)))) : nbt::Value();
}

/// From 26.1 the settings have a file of their own, which some servers keep with the Overworld.
nbt::Value generationSettingsOf(const std::filesystem::path& save, const nbt::Value& level)
{
    for (const char* folder : {"data", "dimensions/minecraft/overworld/data"})
        if (const nbt::Value file = contentOf(save / folder / "minecraft/world_gen_settings.dat"))
            return file["data"];
    return level["WorldGenSettings"];
}

} // namespace

SaveGeneration::SaveGeneration(const SaveFolder& save, const std::string& dimension)
{
    const nbt::Value level = contentOf(save.folder / "level.dat")["Data"];
    const nbt::Value settings = generationSettingsOf(save.folder, level);
    const boost::json::value number = nbt::toJson(settings ? settings["seed"] : level["RandomSeed"]);
    if (!number.is_int64())
        throwError(ErrorCode::NotFound, "the save states no seed, so its unexplored land cannot be shown");
    seed = number.get_int64();

    const nbt::Value& stated = settings["dimensions"][dimension];
    if (stated && save.dataVersion >= dataVersions::java118)
        dimensionJson = serialize(nbt::toJson(stated));
    else if (save.dataVersion < dataVersions::java118)
        warnings.emplace_back("the save is from before 1.18, so its unexplored land is shown as a later game's "
                              "default, without the slopes by which the game joins it to the old");

    std::vector<std::string> absent;
    for (const nbt::Value& entry : level["DataPacks"]["Enabled"].items()) {
        constexpr std::string_view prefix = "file/";
        const std::string id = entry.asText();
        const std::filesystem::path name = id.starts_with(prefix) ? id.substr(prefix.size()) : "";
        // A save may come from a stranger, so its packs must be its own.
        if (!name.empty() && name == name.filename() && name != ".." && exists(save.folder / "datapacks" / name))
            packs.push_back(save.folder / "datapacks" / name);
        else if (id != "vanilla" && id != "paper")
            absent.push_back(id);
    }
    if (!absent.empty())
        warnings.push_back(std::format(
            "the save enables packs that it does not hold, so its unexplored land may differ: {}", joined(absent)));
}

} // namespace minecraft
