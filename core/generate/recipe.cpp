#include "generate/recipe.hpp"

#include "base/text.hpp"

#include <boost/locale/encoding_utf.hpp>
#include <xxhash.h>

#include <random>

namespace terrane {

std::filesystem::path Recipe::fileOf(std::string_view key) const
{
    if (const auto location = locations.find(key); location != locations.end())
        return location->second;
    const auto setting = settings.find(key);
    return setting == settings.end() ? std::string() : toText(setting->second);
}

std::int64_t seedFromText(std::string_view text)
{
    text = trimmed(text);
    return parseNumber<std::int64_t>(text).value_or(
        static_cast<std::int64_t>(XXH3_64bits(text.data(), text.size()) >> 16));
}

std::int64_t minecraftSeedFromText(std::string_view text)
{
    const auto isSpace = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    if (const auto number = parseNumber<std::int64_t>(text); number && !text.starts_with("+-"))
        return *number;
    std::uint32_t hash = 0;
    for (const char16_t unit : boost::locale::conv::utf_to_utf<char16_t>(std::string(text)))
        hash = 31 * hash + unit;
    return static_cast<std::int32_t>(hash);
}

std::int64_t randomSeed()
{
    return std::random_device()() % 1'000'000'000;
}

} // namespace terrane
