#include "edit/recipes.hpp"

#include "base/text.hpp"
#include "edit/linked_files.hpp"
#include "formats/save_folder.hpp"
#include "generate/game_settings.hpp"
#include "generate/generator.hpp"

namespace terrane {
namespace {

Recipe switchedTo(const GeneratorType& type, Recipe recipe)
{
    if (!recipe.settings.empty())
        recipe.others[recipe.generator] = {recipe.settings, recipe.assets};
    recipe = type.adopt(std::move(recipe));
    if (auto saved = recipe.others.extract(type.plugin.id)) {
        recipe.settings = std::move(saved.mapped().settings);
        recipe.assets = std::move(saved.mapped().assets);
    }
    return recipe;
}

/// Returns whether a valid assignment sets `key`.
bool assigns(std::string_view assignment, std::string_view key)
{
    return lowered(trimmed(assignment.substr(0, assignment.find('=')))) == key;
}

void chooseFile(Recipe& recipe, const SettingSpec& spec, bool isAnotherPath)
{
    const std::string& key = spec.key;
    const std::filesystem::path file = toText(recipe.settings.at(key));
    std::error_code unreachable;
    const bool isThere = std::filesystem::exists(file, unreachable);
    // A preset may repeat the path of a deleted original, and the world must then keep its copy.
    if (isThere || isAnotherPath)
        recipe.assets.erase(key);
    if (isThere)
        recipe.locations[key] = file;
    if (spec.declaredType != TERRANE_SETTING_GAME && canBeAsset(file))
        recipe.assets[key] = assetOf(file);
}

void choosePaths(Recipe& recipe, const SettingSpec& spec, bool isAnotherPath)
{
    if (spec.type == SettingType::File) {
        chooseFile(recipe, spec, isAnotherPath);
    } else if (spec.type == SettingType::Packs) {
        const std::string list = toText(recipe.settings.at(spec.key));
        // A pack that is gone is looked for like any stored one.
        if (std::error_code unreachable;
            !list.empty() && std::ranges::all_of(pathsInList(list), [&](const std::string& pack) {
                return std::filesystem::exists(pack, unreachable);
            }))
            recipe.locations[spec.key] = list;
    }
}

/// The installed game goes into the recipe, so that installing a later one never changes the land under edits. A save
/// needs a game only for some of its settings, so it gets one only if it does not start without.
std::shared_ptr<const Generator> startWithGame(const GeneratorType& type, Recipe& recipe, const WorldFiles& files)
{
    if (type.gameSetupOf(recipe))
        pinInstalledGame(type, recipe);
    const auto started = startGenerator(type, recipe, files);
    if (started || !type.baseSaveOf(recipe))
        return valueOrThrow(started);
    const Result<std::string> release = attempt([&] {
        return SaveFolder(type.baseSaveOf(files.locate(recipe)).value_or(BaseSave()).source, type.plugin.cacheFolder)
            .release;
    });
    return valueOrThrow(release && pinInstalledGame(type, recipe, *release) ? startGenerator(type, recipe, files)
                                                                            : started);
}

/// Chooses a dimension that a newly chosen save has, and a height that holds it. The generator reports a bad save.
void fitToSave(Recipe& recipe, const RecipeRequest& request, const WorldFiles& files, const GeneratorType& type)
{
    const auto isAssigned = [&](std::string_view key) {
        return std::ranges::any_of(request.assignments, std::bind_back(assigns, key));
    };
    const std::string dimensionKey = type.keyOf(TERRANE_SETTING_DIMENSION);
    if (!type.baseSaveOf(recipe) || !recipe.settings.contains(dimensionKey) ||
        (!request.generator && !isAssigned(type.keyOf(TERRANE_SETTING_SAVE)) && !isAssigned(dimensionKey)))
        return;
    std::ignore = attempt([&] {
        const SaveFolder save(type.baseSaveOf(files.locate(recipe)).value_or(BaseSave()).source,
                              type.plugin.cacheFolder);
        SettingValue& dimension = recipe.settings.at(dimensionKey);
        if (!isAssigned(dimensionKey) && !save.dimensions.empty() &&
            !attempt([&] { return save.dimensionNamed(toText(dimension)); }))
            dimension = save.dimensions.contains("overworld") ? "overworld" : save.dimensions.begin()->first;
        if (const auto height =
                request.keepsHeight ? std::nullopt : save.heightOf(save.dimensionNamed(toText(dimension))))
            recipe.height = {std::clamp(height->first, HeightRange::lowest, recipe.height.min),
                             std::clamp(height->second, recipe.height.max, HeightRange::highest)};
    });
}

/// A world that exists only grows, since it may have edits at any of its heights.
HeightRange heightFor(const Generator& generator, bool isNewWorld)
{
    const HeightRange present = generator.recipe().height;
    const HeightRange proposed = generator.declarations().proposedHeight.value_or(present);
    return isNewWorld ? proposed
                      : HeightRange{std::min(proposed.min, present.min), std::max(proposed.max, present.max)};
}

/// Paths are cut to their last parts.
std::string labelOfValue(const Recipe& recipe, const std::string& key)
{
    if (!recipe.locations.contains(key))
        return toText(recipe.settings.at(key));
    return joined(pathsInList(recipe.fileOf(key).string()) |
                      std::views::transform([](const std::filesystem::path& path) { return path.filename().string(); }),
                  " + ");
}

std::string labelOfChange(const Recipe& before, const Recipe& after)
{
    if (after.generator != before.generator || after.version != before.version)
        return std::format("Change Generator: {}, version {}", after.generator, after.version);
    if (after.seed != before.seed)
        return std::format("Change Seed: {}", after.seed);
    std::vector<std::string> changes;
    for (const auto& [key, value] : after.settings)
        if (before.settings.contains(key) && before.settings.at(key) != value)
            changes.push_back(std::format("{} to {}", key, labelOfValue(after, key)));
    return changes.empty() ? "Change Settings" : "Change Settings: " + joined(changes);
}

} // namespace

Result<std::shared_ptr<const Generator>> startGenerator(const GeneratorType& type, const Recipe& recipe,
                                                        const WorldFiles& files)
{
    return attempt([&] { return valueOrThrow(Generator::create(type, files.locate(recipe))); });
}

std::shared_ptr<const Generator> startForReading(const GeneratorType& type, const WorldState& state,
                                                 const std::filesystem::path& world, const Warn& warn)
{
    const WorldFiles files(world, state.links);
    std::shared_ptr<const Generator> generator;
    if (const std::optional<Recipe> saved = files.withSavedFiles(state.recipe)) {
        const auto started = startGenerator(type, *saved, files);
        generator = started.value_or(nullptr);
        const std::string advice = state.history.redoSteps > 0
                                       ? "and the land with it"
                                       : "and the land with it; `terrane undo` goes back to the world's copy";
        warn(std::format("{} has changed, {}", namesOfLocatedFiles(*saved),
                         started ? advice : "but the world's earlier copy is used, since " + started.error().message));
    }
    std::ranges::for_each(files.unfollowedFiles(state.recipe.settings), warn);
    if (!generator)
        generator = valueOrThrow(startGenerator(type, state.recipe, files));
    generator->sendWarningsTo(warn);
    return generator;
}

Result<Recipe> revise(Recipe recipe, const RecipeRequest& request, const GeneratorCatalogue& catalogue,
                      const WorldFiles& files, const Warn& warn)
{
    return attempt([&] {
        valueOrThrow(recipe.height.validate());
        const GeneratorType type =
            valueOrThrow(request.generator ? catalogue.named(*request.generator) : catalogue.forRecipe(recipe));
        const bool isNewWorld = recipe.generator.empty();
        if (type.plugin.id != recipe.generator)
            recipe = switchedTo(type, std::move(recipe));
        recipe.version = type.plugin.version;
        if (request.seed)
            recipe.seed = type.seedOf(*request.seed);
        const Recipe before = recipe;
        assignTyped(type, recipe.settings, request.assignments);
        for (const SettingSpec& spec : type.settings)
            if (std::ranges::any_of(request.assignments, std::bind_back(assigns, spec.key)))
                choosePaths(recipe, spec, recipe.fileOf(spec.key) != before.fileOf(spec.key));
        fitToSave(recipe, request, files, type);
        std::shared_ptr<const Generator> generator = startWithGame(type, recipe, files);
        const bool choosesLand = request.generator || !request.assignments.empty();
        if (const HeightRange height = heightFor(*generator, isNewWorld);
            choosesLand && !request.keepsHeight && height != recipe.height) {
            recipe.height = height;
            generator = valueOrThrow(startGenerator(type, recipe, files));
        }
        generator->sendWarningsTo(warn);
        return recipe;
    });
}

Result<Change> changeRecipe(World& world, const RecipeRequest& request, const GeneratorCatalogue& catalogue)
{
    const Recipe old = world.state().recipe;
    return revise(old, request, catalogue, world.files()).and_then([&](const Recipe& recipe) {
        Result<Change> change = world.setRecipe(labelOfChange(old, recipe), recipe);
        if (change && change->isNewStep)
            keepSparePacks(world, catalogue.forRecipe(recipe));
        return change;
    });
}

} // namespace terrane
