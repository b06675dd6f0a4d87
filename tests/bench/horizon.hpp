#pragma once

#include "stream/streamer.hpp"

#include <set>
#include <thread>

namespace terrane::testing {

/// These are how many cells away a level starts in the first whole horizon, and in the one of 16 px cells at 1080p and
/// 70 degrees.
inline constexpr double firstDetail = 16;
inline constexpr double coarseDetail = 48.2;

inline std::set<RegionPos> coarseHorizon(const Focus& focus, double detail = coarseDetail)
{
    std::vector<RegionPos> regions = LodPlan{focus.onGround(), 0, focus.distance, focus.detail}.regions();
    std::erase_if(regions, [&, top = regions.front().level](RegionPos region) {
        return region.level < top && region.distanceTo(focus.onGround()) >= 2 * detail * region.cellSize();
    });
    return {std::from_range, regions};
}

inline void awaitMeshes(Streamer& streamer, std::set<RegionPos> awaited)
{
    while (!awaited.empty()) {
        if (!streamer.waitForUpdates())
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        for (const MeshUpdate& update : streamer.takeUpdates(1 << 20))
            if (update.presence == Presence::Arrives)
                awaited.erase({update.level, update.position.x >> 1, update.position.z >> 1});
    }
}

} // namespace terrane::testing
