#include "edit/linked_files.hpp"

#include "base/text.hpp"
#include "edit/recipes.hpp"
#include "system/files.hpp"
#include "world/spare_packs.hpp"

namespace terrane {
namespace {

/// An untrusted world could name any private file, so a file that is not visibly in use must have a fitting extension.
bool matchesPatterns(const SettingSpec& spec, const std::filesystem::path& file)
{
    return std::ranges::contains(spec.choices, '*' + lowered(file.extension().string()), lowered);
}

void linkNewFiles(World& world, const Recipe& recipe, const FindGenerator& find, FileLinks& links, const Warn& notify)
{
    const WorldFiles files = world.files();
    for (const auto& [key, path] : pathSettingsIn(recipe.settings)) {
        const std::optional<std::filesystem::path> original =
            links.contains(path) ? std::nullopt : files.originalOf(path);
        if (!original || recipe.assets.contains(key))
            continue;
        const GeneratorType type = find(recipe).value_or(GeneratorType());
        const auto spec = std::ranges::find(type.settings, key, &SettingSpec::key);
        if (spec == type.settings.end() || (spec->type != SettingType::File && spec->type != SettingType::Packs))
            continue;
        // The game is Mojang's, so a world that is passed on must not contain it. Packs are kept as spares.
        if (spec->declaredType == TERRANE_SETTING_GAME || spec->type == SettingType::Packs || !canBeAsset(*original)) {
            links[path] = files.linkTo(path, *original, std::nullopt);
        } else if (matchesPatterns(*spec, *original) ||
                   (recipe == world.state().recipe && startGenerator(type, recipe, files))) {
            const Asset asset = assetOf(*original);
            AssetFolder(world.folder()).keep(asset, *original);
            (links[path] = files.linkTo(path, *original, asset)).fallback = asset;
            notify(std::format("the world now keeps a copy of {}, so that it opens without it", original->string()));
        }
    }
}

/// Records where the originals are now, and restores a missing copy from an unchanged original.
void refreshLinks(const World& world, FileLinks& links)
{
    const WorldFiles files = world.files();
    const Recipe& recipe = world.state().recipe;
    const AssetFolder assets(world.folder());
    for (const auto& [key, path] : pathSettingsIn(recipe.settings)) {
        const auto link = links.find(path);
        const auto original = world.state().links.contains(path) ? files.originalOf(path) : std::nullopt;
        if (!original)
            continue;
        const std::string seen = link->second.seen;
        link->second = files.linkTo(path, *original, seen.empty() ? std::nullopt : std::optional(Asset{seen, {}}));
        if (const auto asset = recipe.assets.find(key); asset != recipe.assets.end() && link->second.stamp != 0 &&
                                                        asset->second.digest == seen &&
                                                        !exists(assets.pathOf(asset->second)))
            assets.keep(asset->second, *original);
    }
}

} // namespace

std::string namesOfLocatedFiles(const Recipe& recipe)
{
    return joined(recipe.locations | std::views::values |
                  std::views::transform([](const std::filesystem::path& file) { return file.filename().string(); }));
}

void keepSparePacks(const World& world, const Result<GeneratorType>& type)
{
    const std::string key = type ? type->keyOf(TERRANE_SETTING_PACKS) : "";
    const SparePacks spares(world.folder());
    const Settings& settings = world.state().recipe.settings;
    for (const std::string& pack : pathsInList(settings.contains(key) ? toText(settings.at(key)) : ""))
        if (const std::optional<std::filesystem::path> original = world.files().originalOf(pack))
            std::ignore = attempt([&] { spares.keep(pack, *original); });
}

Result<Change> followFiles(World& world, const FindGenerator& find, const Warn& notify, bool reloadsChanged)
{
    return attempt([&] {
        FileLinks links = world.state().links;
        for (const Recipe& recipe : valueOrThrow(world.recipesToLink()))
            linkNewFiles(world, recipe, find, links, notify);
        refreshLinks(world, links);
        valueOrThrow(world.setLinks(links));
        std::ranges::for_each(world.files().unfollowedFiles(world.state().recipe.settings), notify);

        const std::optional<Recipe> saved =
            reloadsChanged ? world.files().withSavedFiles(world.state().recipe) : std::nullopt;
        if (!saved)
            return world.unchanged();
        const std::string names = namesOfLocatedFiles(*saved);
        const auto started = find(*saved).and_then(
            [&](const GeneratorType& type) { return startGenerator(type, *saved, world.files()); });
        if (!started) {
            notify(std::format("{} has changed, but the world keeps its earlier copy, since {}", names,
                               started.error().message));
            return world.unchanged();
        }
        Change change = valueOrThrow(world.setRecipe("Reload " + names, *saved));
        if (change.isNewStep)
            notify(std::format("{} has changed, and the land with it; that is a step which can be undone", names));
        return change;
    });
}

} // namespace terrane
