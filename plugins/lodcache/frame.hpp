#pragma once

// Wraps a payload in a record's header and compression. docs/far-view.md describes the format.

#include <terrane/lod.h>

#include <cstdint>
#include <expected>
#include <string>

namespace lodcache {

enum class DecodeError : std::uint8_t { Corrupt, OtherVersion };

inline constexpr std::uint32_t frameVersion = 1;
/// No valid payload comes near this size, and nothing larger is ever allocated.
inline constexpr std::size_t maxPayloadBytes = std::size_t{2} << 20;
inline constexpr std::size_t maxRecordBytes = 2 * maxPayloadBytes;

/// Returns a relative path that spells out every part of the key.
std::string nameOf(const TerraneLodKey& key);

std::string wrap(std::string_view name, std::string_view payload, std::uint32_t version = frameVersion);
std::expected<std::string, DecodeError> unwrap(std::string_view name, std::string_view record);

} // namespace lodcache
