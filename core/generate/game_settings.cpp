#include "generate/game_settings.hpp"

#include "base/text.hpp"
#include "formats/block_registry.hpp"
#include "formats/pack.hpp"
#include "packs/resource_packs.hpp"
#include "system/file_names.hpp"
#include "system/files.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;

/// The file that describes a game's or a pack's folder stands for the folder, since a file dialog can choose it.
fs::path typedPath(std::string_view text, const fs::path& home)
{
    const bool startsAtHome = !home.empty() && (text == "~" || portablePath(text).starts_with("~/"));
    if (isForeignPath(text) && !isPresent(text))
        return text;
    const fs::path path = fullPath(startsAtHome ? home.string().append(text.substr(1)) : std::string(text));
    return path.filename() == "pack.mcmeta" || path.filename() == "version.json" ? path.parent_path() : path;
}

/// A separator may also be a part of a name, so each path is the longest that is known or that exists.
std::vector<std::string> pathsInLine(std::string_view line, const fs::path& home, std::span<const std::string> known)
{
    constexpr std::string_view separators = ":;,";
    const auto isPath = [&](std::string_view text) {
        return !text.empty() && (std::ranges::contains(known, text) || isPresent(typedPath(text, home)));
    };
    std::vector<std::string> paths;
    while (!line.empty()) {
        // The colon after a drive's letter separates nothing.
        const std::size_t afterDrive = isAbsoluteAnywhere(trimmed(line)) ? line.find_first_not_of(" \t") + 2 : 0;
        const std::size_t shortest = std::min(line.find_first_of(separators, afterDrive), line.size());
        std::size_t end = line.size();
        while (end > shortest && !isPath(line.substr(0, end)) && !isPath(trimmed(line.substr(0, end))))
            end = line.find_last_of(separators, end - 1);
        const std::string_view part = line.substr(0, end);
        if (const std::string_view text = isPath(part) ? part : trimmed(part); !text.empty())
            paths.push_back(typedPath(text, home).string());
        line.remove_prefix(std::min(end + 1, line.size()));
    }
    return paths;
}

/// A launcher names either the jar or its folder after the release.
std::optional<fs::path> sameReleaseAs(std::string path, const fs::path& home)
{
    std::ranges::replace(path, '\\', '/'); // The world may come from Windows.
    const fs::path game = path;
    if (game.extension() != ".jar")
        return std::nullopt;
    return findInstalledGame(home, GamePart::Data, game.stem().string()).or_else([&] {
        return findInstalledGame(home, GamePart::Data, game.parent_path().filename().string());
    });
}

} // namespace

void assignTyped(const GeneratorType& type, Settings& values, std::span<const std::string> assignments)
{
    std::map<std::string, std::vector<std::string>> lists;
    for (const std::string_view assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        const std::string key = lowered(trimmed(assignment.substr(0, equals)));
        const auto spec = std::ranges::find(type.settings, key, &SettingSpec::key);
        const bool isKnown = equals != std::string_view::npos && spec != type.settings.end();
        const std::string_view text = assignment.substr(equals + 1);
        if (isKnown && spec->type == SettingType::Packs) {
            const std::vector<std::string> known = pathsInList(values.contains(key) ? toText(values.at(key)) : "");
            std::vector<std::string>& list = lists[key];
            for (const std::string& line : pathsInList(text))
                for (const std::string& path : pathsInLine(line, type.home, known)) {
                    std::erase(list, path);
                    list.push_back(path);
                }
        } else if (isKnown && spec->declaredType == TERRANE_SETTING_GAME) {
            values[key] = trimmed(text).empty() ? "" : typedPath(text, type.home).string();
        } else {
            valueOrThrow(type.assign(values, assignment));
        }
    }
    for (const auto& [key, list] : lists)
        values[key] = joined(list, "\n");
}

bool pinInstalledGame(const GeneratorType& type, Recipe& recipe, std::string_view release)
{
    const std::string key = type.keyOf(TERRANE_SETTING_GAME);
    if (key.empty() || !recipe.fileOf(key).empty())
        return false;
    const std::optional<fs::path> jar = findInstalledGame(type.home, GamePart::Data, release).or_else([&] {
        return findInstalledGame(type.home, GamePart::Data);
    });
    if (jar)
        recipe.settings[key] = (recipe.locations[key] = fullPath(*jar)).string();
    return jar.has_value();
}

Recipe withGameFound(const GeneratorType& type, Recipe recipe)
{
    const std::string key = type.keyOf(TERRANE_SETTING_GAME);
    if (const fs::path game = recipe.fileOf(key); !game.empty() && !isPresent(game))
        if (const std::optional<fs::path> same = sameReleaseAs(game.string(), type.home))
            recipe.locations[key] = *same;
    const std::optional<GameSetup> setup = type.gameSetupOf(recipe);
    if (!setup)
        return recipe;
    if (setup->game.empty())
        throwError(ErrorCode::NotFound,
                   "it makes its land from Minecraft's own data, and no installed game was found; start Java Edition "
                   "once from its launcher, or give its jar as the setting {}",
                   key);
    if (!isPresent(setup->game))
        throwError(ErrorCode::NotFound,
                   "Minecraft is not at {}; install that release, or give its jar as the setting {}",
                   setup->game.string(), key);
    for (const fs::path& pack : setup->packs)
        if (!isPresent(pack))
            throwError(ErrorCode::NotFound, "there is no pack at {}; put it there, or correct the setting {}",
                       pack.string(), type.keyOf(TERRANE_SETTING_PACKS));
    return recipe;
}

GameSetup withFullDimension(GameSetup setup)
{
    const std::string name(vanillaName(setup.dimension));
    if (name.empty() || name == "overworld" || name.starts_with("the_"))
        return setup;
    std::set<std::string> ids;
    // The generator reports a pack that cannot be read.
    for (const fs::path& source : setup.packs)
        std::ignore = attempt([&] {
            const Pack pack(source, "data");
            for (const std::string& path : pack.files(pack.overlays({})) | std::views::keys)
                if (const std::string space = path.substr(0, path.find('/'));
                    path == std::format("{}/dimension/{}.json", space, name))
                    ids.insert(std::format("{}:{}", space, name));
        });
    if (ids.size() == 1)
        setup.dimension = *ids.begin();
    return setup;
}

} // namespace terrane
