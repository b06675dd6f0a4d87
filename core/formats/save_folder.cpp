#include "formats/save_folder.hpp"

#include "base/text.hpp"
#include "formats/compression.hpp"
#include "formats/nbt.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;

std::string shortDimension(std::string_view id)
{
    std::string name = lowered(trimmed(id));
    for (const std::string_view prefix : {"minecraft:", "the_"})
        if (name.starts_with(prefix))
            name.erase(0, prefix.size());
    return name;
}

/// Before 1.16 it is a number.
std::string dimensionOf(nbt::Tag tag)
{
    if (tag.type() == nbt::Type::Text)
        return shortDimension(tag.body());
    constexpr std::array names{"nether", "overworld", "end"};
    return names[std::clamp(tag.smallInteger(), -1, 1) + 1];
}

std::optional<SaveFolder::Spot> spotOfPlayer(nbt::Tag player)
{
    return player["Pos"].triple().transform([&](const std::array<double, 3>& position) {
        return SaveFolder::Spot{dimensionOf(player["Dimension"]), position,
                                player["Rotation"].firstItem().number().value_or(0)};
    });
}

std::optional<SaveFolder::Spot> spawnOf(nbt::Tag data)
{
    if (const nbt::Tag spawn = data["spawn"]; const auto position = spawn["pos"].triple())
        return SaveFolder::Spot{dimensionOf(spawn["dimension"]), *position, spawn["yaw"].number().value_or(0)};
    if (!data["SpawnX"])
        return std::nullopt;
    return SaveFolder::Spot{"overworld",
                            {1.0 * data["SpawnX"].smallInteger(), 1.0 * data["SpawnY"].smallInteger(),
                             1.0 * data["SpawnZ"].smallInteger()}};
}

std::vector<fs::path> entriesOf(const fs::path& folder)
{
    std::error_code missing;
    return {fs::directory_iterator(folder, missing), fs::directory_iterator()};
}

/// A server's save, and the newest releases', keep each player in a file.
std::optional<SaveFolder::Spot> latestPlayerIn(const fs::path& save)
{
    std::vector<fs::path> files = entriesOf(save / "playerdata");
    files.append_range(entriesOf(save / "players" / "data"));
    std::erase_if(files, [](const fs::path& file) { return file.extension() != ".dat"; });
    if (files.empty())
        return std::nullopt;
    // A damaged player only costs the starting place.
    return attempt([&] {
               const std::string bytes = gunzipped(readWhole(
                   std::ranges::max(files, {}, [](const fs::path& file) { return fs::last_write_time(file); })));
               return spotOfPlayer(nbt::Tag::checkedRootOf(bytes));
           })
        .value_or(std::nullopt);
}

} // namespace

void refuseBedrock(std::string_view start)
{
    using namespace std::string_view_literals;
    const bool isLevel =
        start.size() > 11 && start.substr(1, 3) == "\0\0\0"sv && start.substr(8, 3) == "\x0a\0\0"sv && start[0] != 0;
    if (isLevel || start.starts_with("\x0a\0\0\x03\x0e\0format_version"sv))
        abortWith("it is from Bedrock Edition, and only Java Edition is read; convert it to Java Edition first");
}

bool SaveFolder::resembles(const fs::path& path)
{
    std::error_code error;
    return lowered(path.filename().string()) == "level.dat" || fs::exists(path / "level.dat", error) ||
           fs::is_directory(path / "region", error);
}

SaveFolder::Role SaveFolder::roleOf(const fs::path& file)
{
    const std::string text = lowered(file.generic_string());
    const std::vector<std::string_view> all = split(text, '/');
    const auto isAnyOf = [](std::string_view word, std::initializer_list<std::string_view> words) {
        return std::ranges::contains(words, word);
    };
    if (all.empty())
        return Role::None;
    if (isAnyOf(text, {"icon.png", "resources.zip"}) || (all.size() > 1 && all.front() == "datapacks"))
        return Role::Accessory;

    std::span parts(all);
    if (parts.size() > 3 && parts.front() == "dimensions")
        parts = parts.subspan(3);
    else if (parts.size() > 1 && isAnyOf(parts.front(), {"dim1", "dim-1"}))
        parts = parts.subspan(1);
    const std::string extension = fs::path(text).extension();
    bool isState = isAnyOf(text, {"level.dat", "level.dat_old", "level.dat_mcr", "session.lock", "uid.dat"});
    if (parts.size() == 2 && isAnyOf(parts.front(), {"region", "entities", "poi"}))
        isState = RegionFile::Place::ofFileOrChunk(file).has_value();
    else if (parts.size() > 1 && isAnyOf(parts.front(), {"data", "playerdata", "players", "stats", "advancements"}))
        isState = isAnyOf(extension, {".dat", ".dat_old"}) || (extension == ".json" && parts.front() != "data");
    return isState ? Role::State : Role::None;
}

SaveFolder::SaveFolder(const fs::path& path)
    : folder(fs::is_regular_file(path) ? fs::absolute(path).parent_path() : (fs::absolute(path) / "").parent_path())
{
    const fs::path level = fs::is_regular_file(path) ? path : folder / "level.dat";
    if (!fs::exists(path))
        abortWith("there is no such folder");
    name = folder.filename().string();
    if (fs::exists(level)) {
        refuseBedrock(readStart(level, 32));
        const std::string bytes = gunzipped(readWhole(level));
        const nbt::Tag data = nbt::Tag::checkedRootOf(bytes).need("Data", nbt::Type::Compound);
        name = data["LevelName"].body().empty() ? name : nbt::toUtf8(data["LevelName"].body());
        release = data["Version"]["Name"].body();
        dataVersion = data["DataVersion"].smallInteger();
        spawn = spawnOf(data);
        player = spotOfPlayer(data["Player"]).or_else([this] { return latestPlayerIn(folder); });
    }

    const auto offer = [this](const std::string& dimension, const fs::path& holder) {
        if (!regionsIn(holder / "region").empty())
            dimensions[dimension] = holder / "region";
    };
    offer("overworld", folder);
    offer("nether", folder / "DIM-1");
    offer("end", folder / "DIM1");
    for (const fs::path& space : entriesOf(folder / "dimensions"))
        for (const fs::path& dimension : entriesOf(space))
            offer(shortDimension(space.filename().string() + ':' + dimension.filename().string()), dimension);
    if (dimensions.empty() && !regionsIn(folder).empty())
        dimensions["overworld"] = folder;
    if (dimensions.empty() && !fs::exists(level))
        abortWith("it is no Minecraft save: it has neither level.dat nor regions");
}

std::string SaveFolder::dimensionNamed(std::string_view typed) const
{
    if (dimensions.empty())
        abortWith("it has no regions (.mca files); open it in Minecraft once, and explore");
    std::string wanted = shortDimension(typed);

    if (!dimensions.contains(wanted))
        abortWith("it has no dimension {:?}; it has {}", typed, joined(dimensions | std::views::keys));
    return wanted;
}

std::map<RegionFile::Place, fs::path> regionsIn(const fs::path& folder)
{
    std::map<RegionFile::Place, fs::path> regions;
    for (const fs::path& file : entriesOf(folder))
        if (std::error_code error; const auto place = RegionFile::Place::ofFile(file))
            if (fs::file_size(file, error) > 0 && !error)
                regions[*place] = file;
    return regions;
}

} // namespace terrane
