#include "formats/images/gis_text.hpp"

#include "base/text.hpp"

#include <array>

namespace terrane {

std::string_view takeWord(std::string_view& text)
{
    const auto isSpace = [](unsigned char letter) { return letter <= ' '; };
    const auto* const start = std::ranges::find_if_not(text, isSpace);
    const auto* const end = std::find_if(start, text.end(), isSpace);
    text = {end, text.end()};
    return {start, end};
}

std::optional<double> parseGisNumber(std::string_view text)
{
    if (const std::optional<double> plain = parseNumber<double>(text))
        return plain;
    std::string word = lowered(trimmed(text));
    std::ranges::replace(word, ',', '.');
    std::ranges::replace(word, 'd', 'e'); // Fortran marks a double's exponent with a d.
    if (const std::optional<double> local = parseNumber<double>(word))
        return local;
    if (word.starts_with('-') || word.starts_with('+'))
        word.erase(0, 1);
    constexpr std::array<std::string_view, 6> missing{"nan", "na", "null", "inf", "infinity", "*"};
    // The lowest double is often rounded to a number that is just out of range.
    if (std::ranges::contains(missing, word) || word.starts_with("nan(") || word.starts_with("1.#") ||
        word.ends_with("e+308"))
        return std::nan("");
    return std::nullopt;
}

std::optional<double> metresOfUnit(std::string_view name)
{
    const std::string unit = lowered(trimmed(name));
    if (unit == "m" || unit.starts_with("met"))
        return 1;
    if (unit.contains("foot") || unit.contains("feet") || unit.starts_with("ft") || unit == "us-ft")
        return unit.contains("us") ? metresPerSurveyFoot : metresPerFoot;
    if (unit == "km" || unit.starts_with("kilomet"))
        return 1000;
    if (unit == "dm" || unit.starts_with("decimet"))
        return 0.1;
    if (unit == "cm" || unit.starts_with("centimet"))
        return 0.01;
    if (unit == "mm" || unit.starts_with("millimet"))
        return 0.001;
    return std::nullopt;
}

} // namespace terrane
