#pragma once

// These jobs are what a worker does for one column, outside the streamer's lock.

#include "mesh/mesh_update.hpp"
#include "stream/column_slot.hpp"
#include "stream/terrain_inputs.hpp"
#include "world/reader.hpp"

namespace terrane {

struct LoadJob {
    std::shared_ptr<ColumnSlot> slot;
    bool isUrgent;
    TerrainInputs inputs;
    /// It starts as the slot's. Its land is kept if it is current, and also if the generator fails, so that edits still
    /// show.
    ColumnContent content;
    bool hasCurrentLand;
    std::stop_token stop;

    bool hasSucceeded = false;
    /// The voxels whose light or faces may have changed.
    std::vector<Box> influence{};
    StreamErrors errors{};

    void run(WorldReader& reader);
};

struct MeshJob {
    std::shared_ptr<ColumnSlot> slot;
    bool isUrgent;
    Neighbourhood around;
    ChunkSet chunks;

    std::vector<MeshUpdate> updates{};
    StreamErrors errors{};

    void run();
};

} // namespace terrane
