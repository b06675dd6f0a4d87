#pragma once

#include "lod/cache.hpp"
#include "lod/edit_summaries.hpp"
#include "mesh/mesh_update.hpp"
#include "stream/region_slot.hpp"
#include "stream/terrain_inputs.hpp"

namespace terrane {

/// What a worker does for one region, outside the streamer's lock.
struct RegionJob {
    std::shared_ptr<RegionSlot> slot;
    TerrainInputs inputs;
    /// It may be null.
    std::shared_ptr<LodCache> cache;
    std::shared_ptr<const LodIdentity> identity;
    /// It starts as the slot's.
    std::shared_ptr<const LodSource> source;
    std::stop_token stop;

    std::vector<MeshUpdate> updates{};
    StreamErrors errors{};

    /// Generates and caches the source if there is none, and meshes it with the edits.
    void build(EditSummaries& summaries);
};

} // namespace terrane
