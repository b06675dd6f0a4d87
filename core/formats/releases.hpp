#pragma once

#include "base/result.hpp"

#include <span>
#include <string_view>

namespace terrane {

/// The data versions at which something changes.
namespace dataVersions {
inline constexpr int java112 = 1343, namedBlocks = 1451, java113 = 1519, java1132 = 1631, java114 = 1952,
                     chunksInOwnFiles = 2203, uuidsAsInts = 2514, paddedLongs = 2529, java116 = 2566,
                     entityRegions = 2681, flatChunks = 2844, java118 = 2860, java119 = 3105, twoSidedSigns = 3439,
                     itemComponents = 3818, modifierIds = 3945, plainAttributes = 4055, java1212 = 4080,
                     java1214 = 4189, textAsNbt = 4290, java1219 = 4554, java12111 = 4671, java261 = 4786,
                     bareStates = 5006;
/// Terrane names its own blocks as 1.21 does, and this is that release's data version.
inline constexpr int current = 3953;
} // namespace dataVersions

/// A release of Minecraft: Java Edition.
struct Release {
    std::string_view name;
    int dataVersion = 0;

    bool operator==(const Release&) const = default;

    /// Returns the releases from 1.12.2 on, oldest first.
    static std::span<const Release> all();
    static Release newest() { return all().back(); }
    /// Returns the releases that a new save can be written for.
    static std::span<const Release> exportable();
    /// Finds an exportable release by its name.
    static Result<Release> named(std::string_view name);
    /// A snapshot counts as the release that it led to, and any unknown later version as the newest release.
    static Release of(int dataVersion);
};

} // namespace terrane
