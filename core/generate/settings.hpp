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

enum class SettingType : std::uint8_t {
    Integer = TERRANE_SETTING_INTEGER,
    Number = TERRANE_SETTING_NUMBER,
    Toggle = TERRANE_SETTING_TOGGLE,
    Choice = TERRANE_SETTING_CHOICE,
    Text = TERRANE_SETTING_TEXT,
    Block = TERRANE_SETTING_BLOCK,
    File = TERRANE_SETTING_FILE,
};

struct SettingSpec {
    SettingType type;
    std::string key, label, help;
    double minimum, maximum;
    std::vector<std::string> choices;
    SettingValue initial;
    /// The type that the plugin gave, which also tells a save from other files and a dimension from other text.
    std::uint32_t declaredType = std::to_underlying(type);

    static Result<SettingSpec> read(const TerraneSetting* table);

    Result<SettingValue> parse(std::string_view text) const;
    /// Returns the value itself if it fits, the end of the range for a number outside it, and otherwise the default.
    SettingValue nearest(const SettingValue& value) const;
    bool operator==(const SettingSpec&) const = default;
};

} // namespace terrane
