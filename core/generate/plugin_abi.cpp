#include "generate/plugin_abi.hpp"

#include "base/text.hpp"
#include "noise/noise.hpp"

#include <xxhash.h>

namespace terrane {

const TerraneHost& hostTable()
{
    static constexpr TerraneHost host{sizeof(host), TERRANE_ABI_VERSION, [](const char* id) -> const void* {
                                          return textOf(id) == TERRANE_NOISE_ABILITY ? &noiseTable() : nullptr;
                                      }};
    return host;
}

std::uint64_t digestOf(std::string_view bytes, std::uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

bool isPluginId(std::string_view text)
{
    return !text.empty() && text.size() <= 64 &&
           text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") == std::string_view::npos;
}

bool isFieldName(std::string_view text)
{
    return !text.empty() && text.size() <= 256 &&
           lowered(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-./:") == std::string::npos;
}

Result<std::vector<Plugin>> readLibrary(const TerraneLibrary* library, const std::shared_ptr<const void>& owner,
                                        std::uint64_t digest)
{
    if (!library)
        return failure(ErrorCode::Unsupported, "it refused to run in this version of Terrane");
    if (library->abi_version != TERRANE_ABI_VERSION)
        return failure(ErrorCode::Unsupported,
                       "it was built for plugin ABI {}, and this Terrane has ABI {}; rebuild it against this SDK",
                       library->abi_version, TERRANE_ABI_VERSION);
    const auto list = sdk::copyTable<TerraneLibrary>(library);
    if (!list.plugins || list.plugin_count == 0)
        return failure(ErrorCode::PluginFailed, "its TerraneLibrary table is too short or lists no plugins");

    std::vector<Plugin> plugins;
    for (const TerranePlugin* original : std::span(list.plugins, list.plugin_count)) {
        const auto plugin = sdk::copyTable<TerranePlugin>(original);
        if (!plugin.table)
            return failure(ErrorCode::PluginFailed, "one of its TerranePlugin tables is missing or too short");
        const std::string id = textOf(plugin.id);
        if (!isPluginId(id))
            return failure(ErrorCode::PluginFailed, "its plugin id {:?} is not up to 64 of a-z, 0-9, '_', '-' and '.'",
                           id);
        if (plugin.version == 0)
            return failure(ErrorCode::PluginFailed, "its plugin {} has version 0, and versions start at 1", id);
        plugins.push_back({textOf(plugin.kind), id, plugin.name ? plugin.name : id, textOf(plugin.description),
                           plugin.version, std::shared_ptr<const void>(owner, plugin.table), digest});
    }
    return plugins;
}

Result<SettingSpec> readSetting(const TerraneSetting* table)
{
    const auto setting = sdk::copyTable<TerraneSetting>(table);
    if (setting.size == 0 || setting.type >= TERRANE_SETTING_TYPE_COUNT)
        return failure(ErrorCode::PluginFailed, "one of its settings is missing, too short or of an unknown type");
    SettingSpec spec{static_cast<SettingType>(setting.type),
                     textOf(setting.key),
                     textOf(setting.label),
                     textOf(setting.help),
                     setting.minimum,
                     setting.maximum,
                     {},
                     {}};
    spec.isAdvanced = (setting.flags & TERRANE_SETTING_IS_ADVANCED) != 0;
    if (setting.type == TERRANE_SETTING_SAVE || setting.type == TERRANE_SETTING_GAME)
        spec.type = SettingType::File;
    else if (setting.type == TERRANE_SETTING_DIMENSION)
        spec.type = SettingType::Text;
    if (!isPluginId(spec.key))
        return failure(ErrorCode::PluginFailed, "its setting key {:?} is not up to 64 of a-z, 0-9, '_', '-' and '.'",
                       spec.key);
    constexpr double maxExact = 0x1p53;
    const auto isExact = [](double number) { return std::abs(number) <= maxExact; }; // This is false for NaN.
    if (!isExact(spec.minimum) || !isExact(spec.maximum))
        return failure(ErrorCode::PluginFailed, "the range of its setting {} does not lie within 2^53 of 0", spec.key);
    const std::string choices = textOf(setting.choices);
    for (const std::string_view choice : split(choices, '|'))
        spec.choices.emplace_back(choice);
    const Result<SettingValue> initial = spec.parse(textOf(setting.default_value));
    if (!initial)
        return failure(ErrorCode::PluginFailed, "a default is wrong: {}", initial.error().message);
    spec.initial = *initial;
    return spec;
}

} // namespace terrane
