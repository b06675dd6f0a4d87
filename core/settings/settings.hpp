#pragma once

#include "base/result.hpp"

#include <terrane/generator.h>

#include <map>
#include <utility>
#include <variant>
#include <vector>

namespace terrane {

using SettingValue = std::variant<bool, std::int64_t, double, std::string>;
using Settings = std::map<std::string, SettingValue, std::less<>>;

/// Returns the value as a user would type it.
std::string toText(const SettingValue& value);

/// Returns the lines of a list of paths, without the empty ones.
std::vector<std::string> pathsInList(std::string_view text);

enum class SettingType : std::uint8_t {
    Integer = TERRANE_SETTING_INTEGER,
    Number = TERRANE_SETTING_NUMBER,
    Toggle = TERRANE_SETTING_TOGGLE,
    Choice = TERRANE_SETTING_CHOICE,
    Text = TERRANE_SETTING_TEXT,
    Block = TERRANE_SETTING_BLOCK,
    File = TERRANE_SETTING_FILE,
    /// Each line is the full path of a data pack.
    Packs = TERRANE_SETTING_PACKS,
    // Only layers and features have the types below. Their values are text, which `Options` interprets.
    /// The text may be empty only if the default is.
    Mix = 100,
    Mask = 101,
    Biome = 102,
    /// Each line is `NAME` or `NAME:WEIGHT`.
    Objects = 103,
    Image = 104,
    /// It is a y, or "auto" to follow the land.
    Level = 105,
    /// It is two heights with a comma between them, or empty.
    Range = 106,
};

struct SettingSpec {
    SettingType type;
    std::string key, label, help;
    double minimum, maximum;
    std::vector<std::string> choices;
    SettingValue initial;
    /// The type that the plugin gave, which also tells a save or a game from other files, and a dimension from text.
    std::uint32_t declaredType = std::to_underlying(type);
    /// Forms show it only when the user asks for it.
    bool isAdvanced = false;

    static SettingSpec integer(const char* key, const char* label, int initial, int minimum, int maximum,
                               const char* help)
    {
        return {SettingType::Integer, key, label, help, 1.0 * minimum, 1.0 * maximum, {}, std::int64_t{initial}};
    }
    static SettingSpec percent(const char* key, const char* label, int initial, const char* help)
    {
        return integer(key, label, initial, 0, 100, help);
    }
    static SettingSpec number(const char* key, const char* label, double initial, double minimum, double maximum,
                              const char* help)
    {
        return {SettingType::Number, key, label, help, minimum, maximum, {}, initial};
    }
    static SettingSpec toggle(const char* key, const char* label, bool initial, const char* help)
    {
        return {SettingType::Toggle, key, label, help, 0, 0, {}, initial};
    }
    static SettingSpec text(SettingType type, const char* key, const char* label, const char* initial, const char* help)
    {
        return {type, key, label, help, 0, 0, {}, std::string(initial)};
    }
    /// The first choice is the default.
    static SettingSpec choice(const char* key, const char* label, const std::vector<std::string>& choices,
                              const char* help)
    {
        return {SettingType::Choice, key, label, help, 0, 0, choices, choices.front()};
    }

    /// Returns the spec of an image or a list of objects that must not be empty.
    SettingSpec required() &&
    {
        minimum = 1;
        return std::move(*this);
    }
    bool isRequired() const { return type >= SettingType::Mix && minimum > 0; }

    Result<SettingValue> parse(std::string_view text) const;
    /// Returns the value itself if it fits, the end of the range for a number outside it, and otherwise the default.
    SettingValue nearest(const SettingValue& value) const;
    bool operator==(const SettingSpec&) const = default;
};

using SettingSpecs = std::vector<SettingSpec>;

Settings defaultsOf(const SettingSpecs& specs);
/// Adds the changes, in place of any values that have the same keys.
inline void assignAll(Settings& settings, const Settings& changes)
{
    for (const auto& [key, value] : changes)
        settings[key] = value;
}
/// Fails if an image, a list of objects or a mix is empty, and must not be.
Result<> requireFilled(const SettingSpecs& specs, const Settings& settings);

} // namespace terrane
