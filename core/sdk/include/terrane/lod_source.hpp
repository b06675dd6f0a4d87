#pragma once

#include "lod.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace terrane::sdk {

/// A TerraneLodRegion that owns its arrays.
struct LodSource {
    std::vector<std::int16_t> grounds;
    std::vector<std::uint32_t> tints;
    std::vector<std::uint16_t> profileNumbers;
    std::vector<TerraneLodProfile> profiles;
    std::vector<TerraneLodSpan> spans;
    std::string names;

    static LodSource copyOf(const TerraneLodRegion& region)
    {
        return {{region.grounds, region.grounds + TERRANE_LOD_CELLS},
                {region.tints, region.tints + TERRANE_LOD_CELLS},
                {region.profile_numbers, region.profile_numbers + TERRANE_LOD_CELLS},
                {region.profiles, region.profiles + region.profile_count},
                {region.spans, region.spans + region.span_count},
                {region.names, region.name_bytes}};
    }

    TerraneLodRegion view() const
    {
        const auto count = [](const auto& array) { return static_cast<std::uint32_t>(array.size()); };
        return {sizeof(TerraneLodRegion), count(profiles), count(spans), count(names), grounds.data(), tints.data(),
                profileNumbers.data(),    profiles.data(), spans.data(), names.data()};
    }

    /// Returns whether every length is right and every index in range.
    bool valid() const
    {
        if (grounds.size() != TERRANE_LOD_CELLS || tints.size() != TERRANE_LOD_CELLS ||
            profileNumbers.size() != TERRANE_LOD_CELLS || !names.ends_with('\n'))
            return false;
        const auto nameCount = static_cast<std::size_t>(std::ranges::count(names, '\n'));
        return std::ranges::max(profileNumbers) < profiles.size() &&
               std::ranges::all_of(
                   spans,
                   [&](const TerraneLodSpan& span) { return span.block < nameCount && span.bottom <= span.top; }) &&
               std::ranges::all_of(
                   profiles,
                   [&](const TerraneLodProfile& profile) {
                       return profile.span_count <= TERRANE_LOD_MAX_SPANS &&
                              std::size_t{profile.first_span} + profile.span_count <= spans.size() &&
                              std::max({profile.biome, profile.top_block, profile.canopy_block}) < nameCount &&
                              profile.canopy_cover <= 100;
                   });
    }
};

} // namespace terrane::sdk
