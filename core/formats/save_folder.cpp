#include "formats/save_folder.hpp"

#include "base/text.hpp"
#include "formats/anvil_chunk.hpp"
#include "formats/compression.hpp"
#include "formats/zipped_save.hpp"
#include "system/files.hpp"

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

/// Before 1.16, a dimension is stored as a number.
std::string dimensionOf(nbt::Tag tag)
{
    if (tag.type() == nbt::Type::Text)
        return shortDimension(tag.body());
    constexpr std::array names{"nether", "overworld", "end"};
    const int number = tag.smallInteger();
    return number >= -1 && number <= 1 ? names[number + 1] : std::format("dim{}", number);
}

std::optional<SaveFolder::Location> playerLocationOf(nbt::Tag player)
{
    return player["Pos"].triple().transform([&](const std::array<double, 3>& position) {
        return SaveFolder::Location{dimensionOf(player["Dimension"]), position,
                                    player["Rotation"].firstItem().number().value_or(0)};
    });
}

std::optional<SaveFolder::Location> spawnOf(nbt::Tag data)
{
    if (const nbt::Tag spawn = data["spawn"]; const auto position = spawn["pos"].triple())
        return SaveFolder::Location{dimensionOf(spawn["dimension"]), *position, spawn["yaw"].number().value_or(0)};
    if (!data["SpawnX"])
        return std::nullopt;
    return SaveFolder::Location{"overworld",
                                {1.0 * data["SpawnX"].smallInteger(), 1.0 * data["SpawnY"].smallInteger(),
                                 1.0 * data["SpawnZ"].smallInteger()}};
}

std::vector<fs::path> entriesOf(const fs::path& folder)
{
    std::error_code missing;
    return {fs::directory_iterator(folder, missing), fs::directory_iterator()};
}

/// Returns the region folder of each dimension, even if the folder is empty.
std::map<std::string, fs::path> regionFoldersIn(const fs::path& save)
{
    std::map<std::string, fs::path> folders{{"overworld", save / "region"}};
    // Before 1.16, mods numbered or named their dimensions as the game did its own.
    for (const fs::path& entry : entriesOf(save))
        if (const std::string name = lowered(entry.filename().string()); name == "dim-1" || name == "dim1")
            folders[name == "dim1" ? "end" : "nether"] = entry / "region";
        else if (std::error_code error; fs::is_directory(entry / "region", error) && !fs::exists(entry / "level.dat"))
            folders[name] = entry / "region";
    constexpr int maxIdDepth = 8;
    std::error_code missing;
    for (fs::recursive_directory_iterator entry(save / "dimensions", fs::directory_options::follow_directory_symlink,
                                                missing);
         entry != fs::recursive_directory_iterator(); entry.increment(missing)) {
        const bool isRegionFolder = entry.depth() >= 2 && entry->path().filename() == "region";
        if (isRegionFolder || entry.depth() > maxIdDepth)
            entry.disable_recursion_pending();
        if (!isRegionFolder)
            continue;
        std::string id = entry->path().parent_path().lexically_relative(save / "dimensions").generic_string();
        id[id.find('/')] = ':';
        if (fs::path& known = folders[shortDimension(id)]; known.empty() || !regionsIn(entry->path()).empty())
            known = entry->path();
    }
    return folders;
}

/// Throws if the folder holds land in a known but unsupported format.
void rejectUnsupportedRegions(const fs::path& folder)
{
    if (fs::exists(folder.parent_path() / "region3d"))
        throwError(ErrorCode::Unsupported,
                   "its land is in the format of the Cubic Chunks mod, which is not read; convert it to Anvil first");
    for (const fs::path& file : entriesOf(folder))
        if (const std::string extension = lowered(file.extension().string()); extension == ".linear")
            throwError(ErrorCode::Unsupported,
                       "its regions are in the Linear format of some servers, which is not read; convert them to .mca");
        else if (extension == ".mcr")
            throwError(ErrorCode::Unsupported,
                       "its regions are in the McRegion format from before 1.2, which is not read; open it once in "
                       "Minecraft 1.12");
}

/// Servers and the newest releases keep each player in a separate file.
std::optional<SaveFolder::Location> latestPlayerIn(const fs::path& save)
{
    std::vector<fs::path> files = entriesOf(save / "playerdata");
    files.append_range(entriesOf(save / "players" / "data"));
    std::erase_if(files, [](const fs::path& file) { return file.extension() != ".dat"; });
    if (files.empty())
        return std::nullopt;
    // A damaged player file only loses the starting position.
    return attempt([&] {
               const std::string bytes = gunzipped(readWhole(
                   std::ranges::max(files, {}, [](const fs::path& file) { return fs::last_write_time(file); })));
               return playerLocationOf(nbt::Tag::checkedRootOf(bytes));
           })
        .value_or(std::nullopt);
}

} // namespace

void rejectBedrock(std::string_view start)
{
    using namespace std::string_view_literals;
    const bool isLevel =
        start.size() > 11 && start.substr(1, 3) == "\0\0\0"sv && start.substr(8, 3) == "\x0a\0\0"sv && start[0] != 0;
    if (isLevel || start.starts_with("\x0a\0\0\x03\x0e\0format_version"sv))
        throwError(ErrorCode::Unsupported,
                   "it is from Bedrock Edition, and only Java Edition is read; convert it to Java Edition first");
}

bool SaveFolder::resembles(const fs::path& path)
{
    std::error_code error;
    return lowered(path.filename().string()) == "level.dat" || fs::exists(path / "level.dat", error) ||
           fs::is_directory(path / "region", error) || isZippedSave(path);
}

fs::path SaveFolder::sourceOf(const fs::path& path)
{
    const fs::path whole = absolutePath(path);
    if (std::error_code error; !fs::is_regular_file(path, error))
        return (whole / "").parent_path();
    const bool isZip = attempt([&] { return readStart(path, 2) == "PK"; }).value_or(false);
    return isZip ? whole : whole.parent_path();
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
        parts = parts.subspan(
            lowered(file.extension().string()).starts_with(".mc") && parts.size() > 4 ? parts.size() - 2 : 3);
    else if (parts.size() > 1 && parts.front().starts_with("dim") && parseNumber<int>(parts.front().substr(3)))
        parts = parts.subspan(1);
    const std::string extension = fs::path(text).extension().string();
    bool isState = isAnyOf(text, {"level.dat", "level.dat_old", "level.dat_mcr", "session.lock", "uid.dat"});
    if (parts.size() == 2 && isAnyOf(parts.front(), {"region", "entities", "poi"}))
        isState = RegionFile::Position::ofFileOrChunk(file).has_value();
    else if (parts.size() > 1 && isAnyOf(parts.front(), {"data", "playerdata", "players", "stats", "advancements"}))
        isState = isAnyOf(extension, {".dat", ".dat_old"}) || (extension == ".json" && parts.front() != "data");
    return isState ? Role::State : Role::None;
}

SaveFolder::SaveFolder(const fs::path& path, const fs::path& cacheFolder)
    : source(sourceOf(path)), folder(fs::is_regular_file(source) ? unpackSave(source, cacheFolder) : source)
{
    const fs::path level = folder == source && fs::is_regular_file(path) ? path : folder / "level.dat";
    if (!fs::exists(path))
        throwError(ErrorCode::NotFound, "there is no such folder or zip");
    name = (folder == source ? source.filename() : source.stem()).string();
    if (fs::exists(level)) {
        rejectBedrock(readStart(level, 32));
        const std::string bytes = gunzipped(readWhole(level));
        const nbt::Tag data = nbt::Tag::checkedRootOf(bytes).require("Data", nbt::Type::Compound);
        name = data["LevelName"].body().empty() ? name : nbt::toUtf8(data["LevelName"].body());
        release = data["Version"]["Name"].body();
        dataVersion = data["DataVersion"].smallInteger();
        spawn = spawnOf(data);
        player = playerLocationOf(data["Player"]).or_else([this] { return latestPlayerIn(folder); });
    }

    const std::map<std::string, fs::path> folders = regionFoldersIn(folder);
    for (const auto& [dimension, regions] : folders)
        if (!regionsIn(regions).empty())
            dimensions[dimension] = regions;
    if (dimensions.empty())
        std::ranges::for_each(folders | std::views::values, rejectUnsupportedRegions);
    if (dimensions.empty() && !regionsIn(folder).empty())
        dimensions["overworld"] = folder;
    if (dimensions.empty() && !fs::exists(level))
        throwError(ErrorCode::Unsupported, "it is no Minecraft save: it has neither level.dat nor regions");
}

std::string SaveFolder::dimensionNamed(std::string_view typed) const
{
    if (dimensions.empty())
        throwError(ErrorCode::NotFound, "it has no regions (.mca files); open it in Minecraft once, and explore");
    std::string wanted = shortDimension(typed);

    if (!dimensions.contains(wanted))
        throwError(ErrorCode::NotFound, "it has no dimension {:?}; it has {}", typed,
                   joined(dimensions | std::views::keys));
    return wanted;
}

std::optional<std::pair<int, int>> SaveFolder::heightOf(const std::string& dimension) const
{
    // The game lists every section of a chunk, and other programs only those with blocks.
    constexpr std::size_t maxRegions = 32;
    constexpr std::size_t maxChunks = 256;
    const auto regions = regionsIn(dimensions.at(dimension));
    const std::size_t perRegion = maxChunks / std::clamp<std::size_t>(regions.size(), 1, maxRegions);
    std::optional<std::pair<int, int>> height;
    std::string buffer;
    const auto measure = [&](const AnvilChunk& chunk) {
        for (const AnvilChunk::Section& section : chunk.sections)
            if (const int bottom = cubeSide * section.y; section.hasBlocks())
                height = {std::min(bottom, height ? height->first : bottom),
                          std::max(bottom + cubeSide - 1, height ? height->second : bottom)};
    };
    const auto step = static_cast<std::ptrdiff_t>(regions.size() / maxRegions + 1);
    for (const fs::path& file : regions | std::views::values | std::views::stride(step)) {
        Result<RegionFile> region = attempt([&] { return RegionFile(file); });
        std::vector<int> slots;
        for (int slot = 0; region && slot < RegionFile::slots; ++slot)
            if (region->has(slot))
                slots.push_back(slot);
        // The generator reports the chunks that cannot be read.
        for (const int slot : slots | std::views::stride(static_cast<std::ptrdiff_t>(slots.size() / perRegion + 1)))
            std::ignore = attempt([&] { measure(AnvilChunk(region->inflate(slot, buffer))); });
    }
    return height;
}

std::string dimensionIdOf(std::string_view typed)
{
    const std::string name = lowered(trimmed(typed));
    if (name.empty())
        return "minecraft:overworld";
    const std::string id = name.contains(':') ? name : "minecraft:" + name;
    return id == "minecraft:nether" || id == "minecraft:end" ? std::format("minecraft:the_{}", vanillaName(id)) : id;
}

std::map<RegionFile::Position, fs::path> regionsIn(const fs::path& folder)
{
    std::map<RegionFile::Position, fs::path> regions;
    for (const fs::path& file : entriesOf(folder))
        if (std::error_code error; const auto position = RegionFile::Position::ofFile(file))
            if (fs::file_size(file, error) > 0 && !error)
                regions[*position] = file;
    return regions;
}

} // namespace terrane
