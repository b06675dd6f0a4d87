#include "settings/settings.hpp"

#include "base/text.hpp"
#include "system/file_names.hpp"
#include "system/files.hpp"
#include "voxel/block.hpp"
#include "voxel/space.hpp"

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

Result<SettingValue> parseHeights(const SettingSpec& spec, std::string_view text)
{
    const bool isRange = spec.type == SettingType::Range;
    const std::vector<std::string_view> parts = split(text, ',');
    const auto isHeight = [](std::string_view part) {
        return parseNumber<int>(part) >= HeightRange::lowest && parseNumber<int>(part) <= HeightRange::highest;
    };
    if ((isRange && parts.empty()) || (parts.size() == (isRange ? 2 : 1) && std::ranges::all_of(parts, isHeight)))
        return joined(parts, ",");
    return failure(ErrorCode::Invalid, "the setting {} takes {} from {} to {}, not {:?}", spec.key,
                   isRange ? "Y0,Y1 as whole numbers" : "auto or a whole number", HeightRange::lowest,
                   HeightRange::highest, text);
}

} // namespace

std::string toText(const SettingValue& value)
{
    return std::visit([](const auto& held) { return std::format("{}", held); }, value);
}

std::vector<std::string> pathsInList(std::string_view text)
{
    std::vector<std::string> paths;
    for (const auto line : std::views::split(text, '\n'))
        if (!line.empty())
            paths.emplace_back(std::string_view(line));
    return paths;
}

Settings defaultsOf(const SettingSpecs& specs)
{
    Settings values;
    for (const SettingSpec& spec : specs)
        values.emplace(spec.key, spec.initial);
    return values;
}

Result<> requireFilled(const SettingSpecs& specs, const Settings& settings)
{
    for (const SettingSpec& spec : specs)
        if (spec.isRequired() || (spec.type == SettingType::Mix && !toText(spec.initial).empty()))
            if (const auto found = settings.find(spec.key);
                found == settings.end() || trimmed(toText(found->second)).empty())
                return failure(ErrorCode::Invalid, "{:?} must name a {}", spec.key,
                               spec.type == SettingType::Mix ? "block" : "file");
    return {};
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
    case SettingType::File:
        return text.empty() || isForeignPath(text) ? std::string(text) : absolutePath(text).string();
    case SettingType::Packs:
        return joined(pathsInList(text) | std::views::transform([](const std::string& path) {
                          return isForeignPath(path) ? path : fullPath(path).string();
                      }),
                      "\n");
    case SettingType::Level: return word == "auto" ? word : parseHeights(*this, word);
    case SettingType::Range: return parseHeights(*this, word);
    case SettingType::Mix:
    case SettingType::Biome:
    case SettingType::Mask: return std::string(trimmed(text));
    case SettingType::Objects:
    case SettingType::Image:
    case SettingType::Text: break;
    }
    return std::string(text);
}

} // namespace terrane
