#pragma once

#include <terrane/random.hpp>

#include <cstdint>

namespace terrane {

/// Folds numbers into a digest, in order.
constexpr void addToDigest(std::uint64_t& digest, auto... numbers)
{
    ((digest = sdk::scramble(digest + 0x9e3779b97f4a7c15) ^ static_cast<std::uint64_t>(numbers)), ...);
    digest = sdk::scramble(digest);
}

constexpr std::uint64_t digestOfNumbers(auto... numbers)
{
    std::uint64_t digest = 0;
    addToDigest(digest, numbers...);
    return digest;
}

} // namespace terrane
