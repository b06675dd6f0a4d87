#pragma once

// What a worker does for one column, outside the streamer's lock.

#include "stream/column_grid.hpp"
#include "stream/mesh_outbox.hpp"
#include "world/reader.hpp"

namespace terrane {

struct Loaded {
    ComposedColumn content, drafted;
    std::vector<Box> influence{};
    std::optional<Error> problem{};
};

struct LoadJob {
    ColumnPos position;
    /// Reused if it is `current`, and also if the generator fails, so that edits still show.
    Loaded old;
    bool current;
    std::shared_ptr<const Generator> generator;
    std::shared_ptr<const Draft> draft;
    std::optional<int> ceiling;
    bool showsBiomes;
    std::stop_token stop;

    /// Aborts if the generator fails, and returns an error if the edits cannot be read.
    Result<Loaded> run(WorldReader& reader) const;
};

std::vector<MeshUpdate> meshColumn(ColumnPos position, const Neighbourhood& around, const ChunkSet& chunks);

} // namespace terrane
