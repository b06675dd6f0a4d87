#pragma once

#include "formats/bytes.hpp"

namespace terrane {

enum class Wrapper : std::uint8_t { Gzip, Zlib };

/// Inflates into `out` and returns the filled part. `out` only grows, so it can be reused. Throws past `maxBytes`.
std::string_view inflateInto(std::string& out, std::string_view packed, Wrapper wrapper, std::size_t maxBytes);
/// Works like `inflateInto`, for lz4-java's block stream.
std::string_view unpackLz4Into(std::string& out, std::string_view packed, std::size_t maxBytes);

/// Inflates gzip data, and returns any other data unchanged.
std::string gunzipped(std::string bytes);
std::string deflated(std::string_view bytes, Wrapper wrapper);
std::uint32_t crc32Of(std::string_view bytes);

} // namespace terrane
