#pragma once

#include "generate/generator.hpp"
#include "lod/region.hpp"

namespace terrane {

/// Raise it whenever `buildRegion` or the rules for looks give other results, so that caches are not trusted.
inline constexpr int lodBuilderVersion = 2;

/// From four tiles at the region's step. Equal generators give equal bytes. After a stop, the result is useless.
Result<LodSource> buildRegion(const Generator& generator, RegionPos region, const std::stop_token& stop = {});

/// Of its content and its place.
std::uint64_t digestOf(const LodSource& source, RegionPos region);

} // namespace terrane
