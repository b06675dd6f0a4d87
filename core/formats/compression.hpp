#pragma once

#include "formats/bytes.hpp"

namespace terrane {

enum class Wrapper : std::uint8_t { Gzip, Zlib };

/// `out` only grows, so that it can be used again. Gives the part of it that was filled. Refuses to give over `most`.
std::string_view inflateInto(std::string& out, std::string_view packed, Wrapper wrapper, std::size_t most);
/// Likewise for lz4-java's block stream.
std::string_view unpackLz4Into(std::string& out, std::string_view packed, std::size_t most);

/// Inflates gzip, and gives anything else as it is.
std::string gunzipped(std::string bytes);
std::string deflated(std::string_view bytes, Wrapper wrapper);

} // namespace terrane
