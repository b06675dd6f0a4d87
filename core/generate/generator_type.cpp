#include "generate/generator_type.hpp"

#include "base/text.hpp"

#include <set>

namespace terrane {
namespace {

Result<SettingSpec> readSetting(const TerraneSetting* setting)
{
    if (!setting || setting->size < sizeof(TerraneSetting) || setting->type >= TERRANE_SETTING_TYPE_COUNT)
        return failure("one of its settings is missing, too short or of an unknown type");
    SettingSpec spec{static_cast<SettingType>(setting->type),
                     textOf(setting->key),
                     textOf(setting->label),
                     textOf(setting->help),
                     setting->minimum,
                     setting->maximum,
                     {},
                     {}};
    if (!isPluginId(spec.key))
        return failure("its setting key {:?} is not up to 64 of a-z, 0-9, '_', '-' and '.'", spec.key);
    const std::string choices = textOf(setting->choices);
    for (const std::string_view choice : split(choices, '|'))
        spec.choices.emplace_back(choice);
    const Result<SettingValue> initial = spec.parse(textOf(setting->default_value));
    if (!initial)
        return failure("a default is wrong: {}", initial.error().message);
    spec.initial = *initial;
    return spec;
}

} // namespace

Result<GeneratorType> GeneratorType::read(Plugin plugin)
{
    GeneratorType type{std::move(plugin), {}};
    const TerraneGenerator& table = type.table();
    if (table.size < sizeof(TerraneGenerator) || !table.create || !table.fill_tile ||
        (table.setting_count > 0 && !table.settings))
        return failure("its TerraneGenerator table is too short, or lacks create, fill_tile or its settings");
    for (const TerraneSetting* setting : std::span(table.settings, table.setting_count)) {
        Result<SettingSpec> spec = readSetting(setting);
        if (!spec)
            return std::unexpected(spec.error());
        if (std::ranges::contains(type.settings, spec->key, &SettingSpec::key))
            return failure("it has two settings called {}", spec->key);
        type.settings.push_back(*std::move(spec));
    }
    return type;
}

Recipe GeneratorType::adopt(Recipe recipe) const
{
    recipe.generator = plugin.id;
    recipe.version = plugin.version;
    recipe.settings.clear();
    for (const SettingSpec& spec : settings)
        recipe.settings[spec.key] = spec.initial;
    return recipe;
}

Result<> GeneratorType::assign(Settings& values, std::string_view assignment) const
{
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        return failure("a setting is given as KEY=VALUE, not {:?}", assignment);
    const std::string key = lowered(trimmed(assignment.substr(0, equals)));
    const auto spec = std::ranges::find(settings, key, &SettingSpec::key);
    if (spec == settings.end())
        return failure("the generator {} has no setting {:?}; it has {}", plugin.id, key,
                       settings.empty() ? "none" : joined(settings | std::views::transform(&SettingSpec::key)));
    return spec->parse(assignment.substr(equals + 1)).transform([&](SettingValue value) {
        values[key] = std::move(value);
    });
}

bool GeneratorCatalogue::add(GeneratorType type)
{
    const auto order = [](const GeneratorType& entry) {
        return std::pair(std::string_view(entry.plugin.id), ~entry.plugin.version);
    };
    const auto place = std::ranges::lower_bound(types_, order(type), {}, order);
    if (place != types_.end() && order(*place) == order(type))
        return false;
    types_.insert(place, std::move(type));
    return true;
}

Result<GeneratorType> GeneratorCatalogue::newest(std::string_view id) const
{
    std::set<std::string_view> ids;
    for (const GeneratorType& type : types_) {
        if (type.plugin.id == lowered(trimmed(id)))
            return type;
        ids.insert(type.plugin.id);
    }
    return failure("there is no generator {:?} (installed: {}); `terrane plugin list` shows any that failed to load",
                   id, ids.empty() ? "none" : joined(ids));
}

Result<GeneratorType> GeneratorCatalogue::forRecipe(const Recipe& recipe) const
{
    for (const GeneratorType& type : types_)
        if (type.plugin.id == recipe.generator && type.plugin.version == recipe.version)
            return type;
    return failure("the world needs version {} of the generator {:?}, which is not installed; name its folder with "
                   "--plugin-dir, or choose another generator",
                   recipe.version, recipe.generator);
}

} // namespace terrane
