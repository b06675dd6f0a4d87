#pragma once

#include "lodcache/frame.hpp"

#include <terrane/lod_source.hpp>

namespace lodcache {

struct Decoded {
    terrane::sdk::LodSource source;
    /// The record had an older payload version, and should be stored again.
    bool migrated;
};

/// Converts between regions and records. Both backends use the same codec.
struct Codec {
    std::string (*encode)(std::string_view name, const terrane::sdk::LodSource& source);
    std::expected<Decoded, DecodeError> (*decode)(std::string_view name, std::string_view record);
};

} // namespace lodcache
