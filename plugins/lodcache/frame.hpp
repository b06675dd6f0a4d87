#pragma once

// The outside of a record. docs/far-view.md has the format.

#include <terrane/lod.h>

#include <cstdint>
#include <expected>
#include <string>

namespace lodcache {

enum class Unusable : std::uint8_t { Corrupt, OtherVersion };

inline constexpr std::uint32_t frameVersion = 1;
/// No true payload comes near this, and nothing larger is ever allocated.
inline constexpr std::size_t largestPayload = std::size_t{2} << 20;
inline constexpr std::size_t largestRecord = 2 * largestPayload;

/// A relative path that spells out every part of the key.
std::string nameOf(const TerraneLodKey& key);

std::string wrap(std::string_view name, std::string_view payload, std::uint32_t version = frameVersion);
std::expected<std::string, Unusable> unwrap(std::string_view name, std::string_view record);

} // namespace lodcache
