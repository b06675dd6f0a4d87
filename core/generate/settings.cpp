#include "generate/settings.hpp"

#include "base/text.hpp"
#include "voxel/block.hpp"

namespace terrane {
namespace {

template <class Number>
Result<SettingValue> parseInRange(const SettingSpec& spec, std::string_view text, std::string_view kind)
{
    const std::optional<Number> number = parseNumber<Number>(text);
    if (!number || static_cast<double>(*number) < spec.minimum || static_cast<double>(*number) > spec.maximum)
        return failure("the setting {} takes {} from {} to {}, not {:?}", spec.key, kind, spec.minimum, spec.maximum,
                       text);
    return *number;
}

} // namespace

std::string toText(const SettingValue& value)
{
    return std::visit([](const auto& held) { return std::format("{}", held); }, value);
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
        return failure("the setting {} takes true or false, not {:?}", key, text);
    case SettingType::Choice:
        if (const auto found = std::ranges::find(choices, word, lowered); found != choices.end())
            return *found;
        return failure("the setting {} takes one of {}, not {:?}", key, joined(choices), text);
    case SettingType::Block:
        if (const Result<Block> block = Block::parse(text); block)
            return std::string(block->state());
        else
            return failure("in the setting {}, {}", key, block.error().message);
    case SettingType::Text: break;
    }
    return std::string(text);
}

} // namespace terrane
