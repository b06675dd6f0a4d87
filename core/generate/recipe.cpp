#include "generate/recipe.hpp"

#include "base/text.hpp"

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

std::int64_t randomSeed()
{
    return std::random_device()() % 1'000'000'000;
}

} // namespace terrane
