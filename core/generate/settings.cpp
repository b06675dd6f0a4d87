#include "generate/settings.hpp"

#include "base/text.hpp"
#include "generate/plugin_abi.hpp"
#include "voxel/block.hpp"

#include <filesystem>

namespace terrane {
namespace {

template <class Number>
Result<SettingValue> parseInRange(const SettingSpec& spec, std::string_view text, std::string_view kind)
{
    const std::optional<Number> number = parseNumber<Number>(text);
    if (!number || static_cast<double>(*number) < spec.minimum || static_cast<double>(*number) > spec.maximum)
        return failure(ErrorCode::Invalid, "the setting {} takes {} from {} to {}, not {:?}", spec.key, kind,
                       spec.minimum, spec.maximum, text);
    return *number;
}

} // namespace

std::string toText(const SettingValue& value)
{
    return std::visit([](const auto& held) { return std::format("{}", held); }, value);
}

Result<SettingSpec> SettingSpec::read(const TerraneSetting* table)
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
    if (setting.type == TERRANE_SETTING_SAVE)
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

SettingValue SettingSpec::nearest(const SettingValue& value) const
{
    std::string text = toText(value);
    if (const auto number = parseNumber<double>(text); number && !parse(text)) {
        const double within = std::min(std::max(*number, minimum), maximum);
        text = type == SettingType::Integer ? toText(std::int64_t{std::llround(within)}) : toText(within);
    }
    return parse(text).value_or(initial);
}

Result<SettingValue> SettingSpec::parse(std::string_view text) const
{
    const std::string word = lowered(trimmed(text));
    switch (type) {
    case SettingType::Integer: return parseInRange<std::int64_t>(*this, text, "a whole number");
    case SettingType::Number: return parseInRange<double>(*this, text, "a number");
    case SettingType::Toggle:
        if (word == "true" || word == "on" || word == "yes" || word == "1")
            return true;
        if (word == "false" || word == "off" || word == "no" || word == "0")
            return false;
        return failure(ErrorCode::Invalid, "the setting {} takes true or false, not {:?}", key, text);
    case SettingType::Choice:
        if (const auto found = std::ranges::find(choices, word, lowered); found != choices.end())
            return *found;
        return failure(ErrorCode::Invalid, "the setting {} takes one of {}, not {:?}", key, joined(choices), text);
    case SettingType::Block:
        if (const Result<Block> block = Block::parse(text); block)
            return std::string(block->state());
        else
            return failure(block.error().code, "in the setting {}, {}", key, block.error().message);
    case SettingType::File: return text.empty() ? std::string() : std::filesystem::absolute(text).string();
    case SettingType::Text: break;
    }
    return std::string(text);
}

} // namespace terrane
