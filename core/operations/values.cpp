#include "operations/values.hpp"

#include "base/text.hpp"

namespace terrane {
namespace {

[[noreturn]] void reject(std::string_view option, std::string_view form, std::string_view text)
{
    throwError(ErrorCode::Malformed, "{} takes {}, not {:?}", option, form, text);
}

} // namespace

std::vector<double> parseNumbers(std::string_view option, std::string_view form, std::string_view text)
{
    std::vector<double> numbers;
    for (const std::string_view part : split(text, ',')) {
        const auto number = parseNumber<double>(part);
        if (!number)
            reject(option, form, text);
        numbers.push_back(*number);
    }
    if (numbers.size() != split(form, ',').size())
        reject(option, form, text);
    return numbers;
}

std::vector<int> parseIntegers(std::string_view option, std::string_view form, std::string_view text)
{
    std::vector<int> integers;
    for (const double number : parseNumbers(option, form, text)) {
        if (number != std::floor(number))
            reject(option, std::format("{} as whole numbers", form), text);
        if (std::abs(number) > 1e9)
            throwError(ErrorCode::Invalid, "{} {} reaches outside the world, which ends at {} m", option, text,
                       worldReach);
        integers.push_back(static_cast<int>(number));
    }
    return integers;
}

int parseInteger(std::string_view option, std::string_view text, int lowest, int highest)
{
    const auto number = parseNumber<int>(text);
    if (!number || *number < lowest || *number > highest)
        reject(option, std::format("a whole number from {} to {}", lowest, highest), text);
    return *number;
}

double parseNumberWithin(std::string_view option, std::string_view text, double lowest, double highest)
{
    const auto number = parseNumber<double>(text);
    if (!number || *number < lowest || *number > highest)
        reject(option, std::format("a number from {} to {}", lowest, highest), text);
    return *number;
}

Box parseBox(std::string_view text)
{
    const std::vector<int> n = parseIntegers("--box", Box::form, text);
    return Box::between({n[0], n[1], n[2]}, {n[3], n[4], n[5]});
}

std::size_t parseChoice(std::string_view option, std::string_view text, std::span<const std::string_view> choices)
{
    const auto found = std::ranges::find(choices, lowered(trimmed(text)));
    if (found == choices.end())
        reject(option, std::format("{} or {}", joined(choices.first(choices.size() - 1)), choices.back()), text);
    return static_cast<std::size_t>(found - choices.begin());
}

Shard parseShard(std::string_view text)
{
    const auto parts = split(text, '/');
    if (parts.size() != 2)
        reject("--shard", "I/N, such as 1/4", text);
    const int count = parseInteger("the N of --shard", parts[1], 1, 1'000'000);
    return {parseInteger("the I of --shard", parts[0], 1, count) - 1, count};
}

glm::ivec2 parseSize(std::string_view text)
{
    constexpr int largest = 32'768;
    const std::string lower = lowered(text);
    const auto sides = split(lower, 'x');
    if (sides.size() != 2)
        reject("--size", "WxH, such as 1920x1080", text);
    return {parseInteger("each side of --size", sides[0], 1, largest),
            parseInteger("each side of --size", sides[1], 1, largest)};
}

Colour parseColour(std::string_view option, std::string_view text)
{
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    const auto colour = parseNumber<Colour>(digits, 16);
    if (!colour || digits.size() != 6)
        reject(option, "a colour such as '#ff00ff'", text);
    return *colour;
}

} // namespace terrane
