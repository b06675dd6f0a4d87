#include "runtime/snapshot.hpp"

#include "base/parallel.hpp"
#include "lod/far_mesher.hpp"
#include "lod/fetch.hpp"

namespace terrane {
namespace {

std::size_t bytesOfRegion(const Snapshot::FarRegion& region)
{
    // The source and the landscape take about this much for each cell.
    std::size_t bytes = std::size_t{96} * regionArea;
    for (const MeshUpdate& quadrant : region.quadrants)
        bytes += std::span(quadrant.mesh.quads).size_bytes();
    return bytes;
}

} // namespace

std::size_t bytesOf(const Column& column)
{
    constexpr std::size_t masksOfSection = 2;
    std::size_t bytes = sizeof(column);
    for (int y = column.firstChunk(); y <= column.lastChunk(); ++y)
        if (const Chunk& chunk = column.section(y).chunk(); !chunk.isUniform())
            bytes += (chunk.planes().size() + masksOfSection) * sizeof(VoxelBits);
    return bytes;
}

// A memo holds up to twice its capacity, so these three add up to `cacheBytes`.
Snapshot::Snapshot(std::shared_ptr<const Generator> running, std::shared_ptr<WorldReader> stored, WorldState settings,
                   std::size_t cacheBytes)
    : generator(std::move(running)),
      reader(std::move(stored)),
      state(std::move(settings)),
      slices_(cacheBytes / 8, [](const Slice& kept) { return kept.bytes(); }),
      columns_(cacheBytes / 4, bytesOf),
      regions_(cacheBytes / 8, bytesOfRegion)
{
}

std::shared_ptr<const Slice> Snapshot::slice(ColumnPos position, const std::stop_token& stop) const
{
    JobControl{.stop = stop}.report(0);
    return slices_.get(
        hash_value(position), [&] { return Slice::read(*generator, reader.get(), position, stop); }, stop);
}

Neighbourhood Snapshot::around(ColumnPos position, const std::stop_token& stop) const
{
    JobControl{.stop = stop}.report(0);
    return Neighbourhood::around(position, [&](ColumnPos at) {
        return columns_.get(
            hash_value(at), [&] { return *ComposedColumn::from(slice(at, stop)->toTile(), generator->looks()).edited; },
            stop);
    });
}

std::shared_ptr<const Snapshot::FarRegion> Snapshot::farRegion(RegionPos position, LodCache* cache,
                                                               const std::stop_token& stop) const
{
    JobControl{.stop = stop}.report(0);
    const auto make = [&] {
        LodSource source;
        const Result<FetchCounts> counts = fetchRegions(
            *generator, cache,
            {{&position, 1}, [&](RegionPos, const LodSource& fetched) { source = fetched; }, {}, {}, stop});
        JobControl{.stop = stop}.report(0);
        const bool wasCached = valueOrThrow(counts).cacheHits > 0;
        FarLandscape landscape(source, position, *generator,
                               reader ? summaries_.of(position, *generator) : std::map<int, CellEdit>());
        std::vector<MeshUpdate> quadrants = meshRegion(landscape, FarStyle::Boxes);
        return FarRegion{std::move(source), wasCached, std::move(landscape), std::move(quadrants)};
    };
    return regions_.get(hash_value(position), make, stop);
}

} // namespace terrane
