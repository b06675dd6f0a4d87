#pragma once

#include "generate/generator.hpp"
#include "lod/region.hpp"

namespace terrane {

/// Increase this whenever `buildRegion` or the block look rules change their output, to invalidate caches.
inline constexpr int lodBuilderVersion = 2;

/// Builds a region from four tiles. The result is deterministic, but may be incomplete after a stop request.
Result<LodSource> buildRegion(const Generator& generator, RegionPos region, const std::stop_token& stop = {});

/// Hashes a region's content and position.
std::uint64_t digestOf(const LodSource& source, RegionPos region);

} // namespace terrane
