#pragma once

#include "lod/cache.hpp"
#include "lod/far_landscape.hpp"
#include "mesh/mesh_update.hpp"
#include "world/slice.hpp"

namespace terrane {

/// A world as it was at one moment, with the land that was lately read from it. A call or a job uses one snapshot
/// throughout. It is thread-safe, and failures throw Exception.
class Snapshot {
public:
    /// `stored` is null for a bare recipe. The generator must have its landscape.
    Snapshot(std::shared_ptr<const Generator> running, std::shared_ptr<WorldReader> stored, WorldState settings,
             std::size_t cacheBytes);

    const std::shared_ptr<const Generator> generator;
    const std::shared_ptr<WorldReader> reader;
    const WorldState state;

    std::shared_ptr<const Slice> slice(ColumnPos position, const std::stop_token& stop) const;
    Neighbourhood around(ColumnPos position, const std::stop_token& stop) const;

    struct FarRegion {
        LodSource source;
        bool wasCached;
        FarLandscape landscape;
        std::vector<MeshUpdate> quadrants;
    };
    /// The cache may be null.
    std::shared_ptr<const FarRegion> farRegion(RegionPos position, LodCache* cache, const std::stop_token& stop) const;

private:
    mutable Memo<Slice> slices_;
    mutable Memo<Column> columns_;
    mutable Memo<FarRegion> regions_;
    mutable EditSummaries summaries_{reader};
};

/// Returns about how much memory a column holds.
std::size_t bytesOf(const Column& column);

} // namespace terrane
