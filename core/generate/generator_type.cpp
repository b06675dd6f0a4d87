#include "generate/generator_type.hpp"

#include "base/text.hpp"
#include "formats/save_folder.hpp"
#include "formats/states.hpp"
#include "generate/local_instance.hpp"
#include "system/files.hpp"

#include <utility>

namespace terrane {

Result<GeneratorType> GeneratorType::read(Plugin plugin)
{
    GeneratorType type{std::move(plugin), {}, [](const GeneratorType& self, const Recipe& recipe) {
                           return std::make_unique<LocalInstance>(self, recipe);
                       }};
    const auto table = type.plugin.copyTable<TerraneGenerator>();
    if (!table.create || !table.fill_tile || (table.setting_count > 0 && !table.settings))
        return failure(ErrorCode::PluginFailed,
                       "its TerraneGenerator table is too short, or lacks create, fill_tile or its settings");
    for (const TerraneSetting* setting : std::span(table.settings, table.setting_count)) {
        Result<SettingSpec> spec = readSetting(setting);
        if (!spec)
            return std::unexpected(spec.error());
        if (std::ranges::contains(type.settings, spec->key, &SettingSpec::key))
            return failure(ErrorCode::PluginFailed, "it has two settings called {}", spec->key);
        type.settings.push_back(*std::move(spec));
    }
    return type;
}

Recipe GeneratorType::adopt(Recipe recipe) const
{
    recipe.generator = plugin.id;
    recipe.version = plugin.version;
    recipe.settings.clear();
    recipe.assets.clear();
    recipe.locations.clear();
    return fit(std::move(recipe));
}

Recipe GeneratorType::fit(Recipe recipe) const
{
    const Settings stored = std::exchange(recipe.settings, {});
    for (const SettingSpec& spec : settings)
        recipe.settings[spec.key] = stored.contains(spec.key) ? spec.nearest(stored.at(spec.key)) : spec.initial;
    return recipe;
}

std::string GeneratorType::keyOf(std::uint32_t declaredType) const
{
    const auto found = std::ranges::find(settings, declaredType, &SettingSpec::declaredType);
    return found == settings.end() ? "" : found->key;
}

std::optional<BaseSave> GeneratorType::baseSaveOf(const Recipe& recipe) const
{
    const std::filesystem::path path = recipe.fileOf(keyOf(TERRANE_SETTING_SAVE));
    if (path.empty())
        return std::nullopt;
    const auto dimension = recipe.settings.find(keyOf(TERRANE_SETTING_DIMENSION));
    return BaseSave{SaveFolder::sourceOf(fullPath(path)),
                    dimension == recipe.settings.end() ? "overworld" : toText(dimension->second)};
}

std::optional<GameSetup> GeneratorType::gameSetupOf(const Recipe& recipe) const
{
    if (keyOf(TERRANE_SETTING_GAME).empty() || !keyOf(TERRANE_SETTING_SAVE).empty())
        return std::nullopt;
    const auto setting = recipe.settings.find(keyOf(TERRANE_SETTING_DIMENSION));
    return GameSetup{recipe.fileOf(keyOf(TERRANE_SETTING_GAME)),
                     {std::from_range, pathsInList(recipe.fileOf(keyOf(TERRANE_SETTING_PACKS)).string())},
                     dimensionIdOf(setting == recipe.settings.end() ? "overworld" : toText(setting->second))};
}

std::int64_t GeneratorType::seedOf(std::string_view text) const
{
    return keyOf(TERRANE_SETTING_GAME).empty() ? seedFromText(text) : minecraftSeedFromText(text);
}

Result<> GeneratorType::assign(Settings& values, std::string_view assignment) const
{
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        return failure(ErrorCode::Invalid, "a setting is given as KEY=VALUE, not {:?}", assignment);
    const std::string key = lowered(trimmed(assignment.substr(0, equals)));
    const auto spec = std::ranges::find(settings, key, &SettingSpec::key);
    if (spec == settings.end())
        return failure(ErrorCode::Invalid, "the generator {} has no setting {:?}; it has {}", plugin.id, key,
                       settings.empty() ? "none" : joined(settings | std::views::transform(&SettingSpec::key)));
    return spec->parse(assignment.substr(equals + 1)).and_then([&](SettingValue value) -> Result<> {
        // The default may be one of the generator's own blocks, and a stored value must be given back as it was.
        if (spec->type == SettingType::Block && value != spec->initial &&
            (!values.contains(key) || value != values.at(key)))
            if (const Result<> spelt = checkSpelling(StateText(toText(value))); !spelt)
                return failure(spelt.error().code, "in the setting {}, {}", key, spelt.error().message);
        values[key] = std::move(value);
        return {};
    });
}

const Plugin* GeneratorCatalogue::add(GeneratorType type)
{
    const auto order = [](const GeneratorType& entry) {
        return std::pair(std::string_view(entry.plugin.id), ~entry.plugin.version);
    };
    const auto place = std::ranges::lower_bound(types_, order(type), {}, order);
    if (place != types_.end() && order(*place) == order(type))
        return &place->plugin;
    types_.insert(place, std::move(type));
    return nullptr;
}

void GeneratorCatalogue::noteFailure(const std::filesystem::path& file, const Error& why)
{
    failures_.emplace_back(file.filename(), Error{why.code, why.message.substr(0, why.message.find('\n'))});
}

void GeneratorCatalogue::controlStartsWith(const StartControl& control)
{
    for (GeneratorType& type : types_)
        type.startControl = control;
}

std::string GeneratorCatalogue::failureFor(std::string_view id) const
{
    if (failures_.empty())
        return {};
    const auto own = std::ranges::find_if(failures_, [&](const auto& entry) { return entry.first.stem() == id; });
    const auto& [file, why] = own == failures_.end() ? failures_.front() : *own;
    return std::format("; {:?} did not load: {}", file.string(), why.message);
}

Result<GeneratorType> GeneratorCatalogue::named(std::string_view name) const
{
    const std::string wanted = lowered(trimmed(name));
    std::vector<std::string> installed;
    for (const GeneratorType& type : types_) {
        const std::string versioned = std::format("{}@{}", type.plugin.id, type.plugin.version);
        if (type.plugin.id == wanted || versioned == wanted)
            return type;
        installed.push_back(wanted.starts_with(type.plugin.id + '@') ? versioned : type.plugin.id);
    }
    installed.erase(std::ranges::unique(installed).begin(), installed.end());
    return failure(ErrorCode::PluginMissing, "there is no generator {:?} (installed: {}){}", name,
                   installed.empty() ? "none" : joined(installed), failureFor(wanted));
}

const GeneratorType* GeneratorCatalogue::successorOf(std::string_view id, const std::filesystem::path& lastFile) const
{
    const auto found = std::ranges::find_if(types_, [&](const GeneratorType& type) {
        return lastFile.empty() ? type.plugin.file.stem() == id : type.plugin.file == lastFile;
    });
    return found == types_.end() || named(id) ? nullptr : &*found;
}

Result<GeneratorType> GeneratorCatalogue::forRecipe(const Recipe& recipe) const
{
    for (const GeneratorType& type : types_)
        if (type.plugin.id == recipe.generator && type.plugin.version == recipe.version)
            return type;
    if (const Result<GeneratorType> other = named(recipe.generator))
        return failure(ErrorCode::PluginMissing,
                       "the world needs version {} of the generator {:?}, and version {} is installed; install the "
                       "world's, or choose this one and accept that the land may change",
                       recipe.version, recipe.generator, other->plugin.version);
    if (const GeneratorType* successor = successorOf(recipe.generator))
        return failure(ErrorCode::PluginMissing,
                       "the world needs the generator {:?}, and {} now has the id {:?}; change the id back, or choose "
                       "that generator",
                       recipe.generator, successor->plugin.file.filename().string(), successor->plugin.id);
    if (std::ranges::any_of(failures_, [&](const auto& entry) { return entry.first.stem() == recipe.generator; }))
        return failure(ErrorCode::PluginMissing, "the world needs version {} of the generator {:?}{}", recipe.version,
                       recipe.generator, failureFor(recipe.generator));
    return failure(ErrorCode::PluginMissing,
                   "the world needs version {} of the generator {:?}, which is not installed; install it, or "
                   "choose another generator{}",
                   recipe.version, recipe.generator, failureFor(recipe.generator));
}

} // namespace terrane
