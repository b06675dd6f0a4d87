#pragma once

#include "lodcache/frame.hpp"

#include <terrane/lod_source.hpp>

namespace lodcache {

struct Decoded {
    terrane::sdk::LodSource source;
    /// It was read from an older payload, and should be stored again.
    bool migrated;
};

/// Between regions and records. Both backends use the same one.
struct Codec {
    std::string (*encode)(std::string_view name, const terrane::sdk::LodSource& source);
    std::expected<Decoded, Unusable> (*decode)(std::string_view name, std::string_view record);
};

} // namespace lodcache
