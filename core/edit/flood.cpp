#include "edit/flood.hpp"

#include <boost/unordered/unordered_node_map.hpp>

namespace terrane {
namespace {

/// The runs of `open` that hold a seed.
std::uint32_t spreadInPillar(std::uint32_t seeds, std::uint32_t open)
{
    std::uint32_t upward = open;
    std::uint32_t downward = open;
    for (int shift = 1; shift < chunkSide; shift *= 2) {
        seeds |= (upward & seeds << shift) | (downward & seeds >> shift);
        upward &= upward << shift;
        downward &= downward >> shift;
    }
    return seeds;
}

/// Finds the voxels that are connected to one, a pillar at a time.
class Spread {
public:
    explicit Spread(std::function<VoxelBits(ChunkPos)> passable) : passable_(std::move(passable)) {}

    void from(glm::ivec3 start)
    {
        offer(regionAt(start >> 5), withinChunk(start.x), withinChunk(start.z), 1U << withinChunk(start.y));
        while (!frontier_.empty()) {
            const auto [region, x, z, fresh] = frontier_.front();
            frontier_.pop_front();
            for (const glm::ivec2 next : {glm::ivec2(x - 1, z), {x + 1, z}, {x, z - 1}, {x, z + 1}}) {
                const ChunkPos step(chunkOf(next.x), 0, chunkOf(next.y));
                offer(step == ChunkPos() ? *region : regionAt(region->at + step), withinChunk(next.x),
                      withinChunk(next.y), fresh);
            }
            if (fresh >> 31 != 0)
                offer(regionAt(region->at + ChunkPos(0, 1, 0)), x, z, 1);
            if ((fresh & 1) != 0)
                offer(regionAt(region->at - ChunkPos(0, 1, 0)), x, z, 1U << 31);
        }
    }

    VoxelBits reachedIn(ChunkPos at) const
    {
        const auto found = regions_.find({at.x, at.y, at.z});
        return found == regions_.end() ? VoxelBits{} : found->second.reached;
    }

private:
    struct Region {
        ChunkPos at;
        VoxelBits open, reached;
    };

    Region& regionAt(ChunkPos at)
    {
        const auto [entry, isNew] = regions_.try_emplace({at.x, at.y, at.z});
        if (isNew)
            entry->second = {at, passable_(at), {}};
        return entry->second;
    }

    void offer(Region& region, int x, int z, std::uint32_t seeds)
    {
        const int pillar = pillarAt(x, z);
        const std::uint32_t open = region.open[pillar] & ~region.reached[pillar];
        if ((seeds & open) == 0)
            return;
        const std::uint32_t fresh = spreadInPillar(seeds & open, open);
        region.reached[pillar] |= fresh;
        frontier_.emplace_back(&region, x, z, fresh);
    }

    std::function<VoxelBits(ChunkPos)> passable_;
    boost::unordered_node_map<std::tuple<int, int, int>, Region> regions_;
    std::deque<std::tuple<Region*, int, int, std::uint32_t>> frontier_;
};

VoxelBits floodable(Flood kind, const Section& section, Block atStart)
{
    VoxelBits bits = section.chunk().where([&](Block block) {
        if (kind == Flood::Pour)
            return block.isAir();
        return block.name() == (kind == Flood::Drain ? "minecraft:lava" : atStart.name());
    });
    if (kind != Flood::Recolour)
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            bits[pillar] |= section.bits(kind == Flood::Pour ? Form::Plant : Form::Water)[pillar] &
                            ~section.bits(Form::Shaped)[pillar];
    return bits;
}

} // namespace

Edit floodFrom(Flood kind, glm::ivec3 start, int reach, const Mix& mix, const Mask& mask)
{
    Shape bound = Shape::sphere(start, std::min(reach, longestFloodReach));
    if (kind == Flood::Pour)
        bound =
            bound.without(Shape::box({{bound.bounds().min.x, start.y + 1, bound.bounds().min.z}, bound.bounds().max}));
    const auto draw = [=](const Pen& pen) {
        const Block atStart =
            pen.world.column(columnOf(start))->section(chunkOf(start.y)).chunk().at(start & (chunkSide - 1));
        double visited = 0;
        Spread spread([&](ChunkPos at) {
            pen.job.report(0.5 * std::min(++visited / static_cast<double>(bound.bounds().chunks().volume()), 1.0));
            VoxelBits bits = voxelsToEdit(bound, {}, at, pen.world);
            if (!isEmpty(bits))
                keepOnly(bits, floodable(kind, pen.world.column({at.x, at.z})->section(at.y), atStart));
            return bits;
        });
        spread.from(start);
        const Shape reached(bound.bounds(), [&](ChunkPos at, VoxelBits& bits) { bits = spread.reachedIn(at); });
        fillShape({}, reached, kind == Flood::Drain ? Mix() : mix, mask).draw(pen.stage(1, 2));
    };
    return {kind == Flood::Drain ? "Drain" : "Flood Fill", bound.bounds(), draw};
}

} // namespace terrane
