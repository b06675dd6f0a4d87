#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace terrane {

inline std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

inline bool endsWithAny(std::string_view text, std::initializer_list<std::string_view> endings)
{
    return std::ranges::any_of(endings, [&](std::string_view ending) { return text.ends_with(ending); });
}

/// Changes only ASCII letters, so that the result is the same in every locale.
inline std::string lowered(std::string_view text)
{
    std::string result(text);
    for (char& letter : result)
        if (letter >= 'A' && letter <= 'Z')
            letter += 'a' - 'A';
    return result;
}

/// Returns the parts trimmed.
inline std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (const auto part : std::views::split(text, separator))
        parts.push_back(trimmed(std::string_view(part)));
    return parts;
}

/// Returns the lines trimmed. They may end in LF, CRLF or, as some Mac programs still save them, CR.
inline std::vector<std::string_view> linesOf(std::string_view text)
{
    return split(text, text.contains('\n') ? '\n' : '\r');
}

std::string joined(const std::ranges::input_range auto& parts, std::string_view separator = ", ")
{
    std::string result;
    std::string_view before;
    for (const auto& part : parts) {
        result.append(before).append(part);
        before = separator;
    }
    return result;
}

/// Parses the whole text as one finite number.
template <class Number>
std::optional<Number> parseNumber(std::string_view text, auto... base)
{
    text = trimmed(text);
    if (text.starts_with('+'))
        text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base...);
    if (error != std::errc{} || end != text.end() || !std::isfinite(number))
        return std::nullopt;
    return number;
}

} // namespace terrane
