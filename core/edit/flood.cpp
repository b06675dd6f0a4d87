#include "edit/flood.hpp"

#include "edit/replace.hpp"
#include "world/world_files.hpp"

#include <boost/unordered/unordered_node_map.hpp>

namespace terrane {
namespace {

/// Returns the runs of `open` that hold a seed.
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

/// Finds the voxels that are connected to a start, a pillar at a time.
class FloodFill {
public:
    explicit FloodFill(std::function<VoxelBits(ChunkPos)> passable) : passable_(std::move(passable)) {}

    void from(glm::ivec3 start)
    {
        enqueue(regionAt(start >> 5), withinChunk(start.x), withinChunk(start.z), 1U << withinChunk(start.y));
        while (!frontier_.empty()) {
            const auto [region, x, z, added] = frontier_.front();
            frontier_.pop_front();
            for (const glm::ivec2 next : {glm::ivec2(x - 1, z), {x + 1, z}, {x, z - 1}, {x, z + 1}}) {
                const ChunkPos step(chunkOf(next.x), 0, chunkOf(next.y));
                enqueue(step == ChunkPos() ? *region : regionAt(region->at + step), withinChunk(next.x),
                        withinChunk(next.y), added);
            }
            if (added >> 31 != 0)
                enqueue(regionAt(region->at + ChunkPos(0, 1, 0)), x, z, 1);
            if ((added & 1) != 0)
                enqueue(regionAt(region->at - ChunkPos(0, 1, 0)), x, z, 1U << 31);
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

    void enqueue(Region& region, int x, int z, std::uint32_t seeds)
    {
        const int pillar = pillarAt(x, z);
        const std::uint32_t open = region.open[pillar] & ~region.reached[pillar];
        if ((seeds & open) == 0)
            return;
        const std::uint32_t added = spreadInPillar(seeds & open, open);
        region.reached[pillar] |= added;
        frontier_.emplace_back(&region, x, z, added);
    }

    std::function<VoxelBits(ChunkPos)> passable_;
    boost::unordered_node_map<std::tuple<int, int, int>, Region> regions_;
    std::deque<std::tuple<Region*, int, int, std::uint32_t>> frontier_;
};

/// Returns whether the stack of logs that holds `log` ends among leaves.
bool isTrunk(glm::ivec3 log, WorldVoxels& world)
{
    const auto lookAt = [&](glm::ivec3 voxel) {
        const auto column = world.column(columnOf(voxel));
        return world.generator().looks().of(column->section(chunkOf(voxel.y)).chunk().at(voxel & (chunkSide - 1)));
    };
    const auto isWood = [](const BlockLook& look) { return look.vegetation && look.form == Form::Opaque; };
    while (isWood(lookAt(log + glm::ivec3(0, 1, 0))))
        ++log.y;
    bool hasLeaves = false;
    forEachIn({log - glm::ivec3(1, 0, 1), log + 1}, [&](glm::ivec3 beside) {
        const BlockLook look = lookAt(beside);
        hasLeaves = hasLeaves || (look.vegetation && look.form == Form::Cutout);
    });
    return hasLeaves;
}

/// Returns the generated vegetation and snow, which a flood replaces: water that went around them would keep their
/// shape under a later seed. Logs and hedges that a user placed stop the flood.
VoxelBits vegetationIn(ChunkPos at, WorldVoxels& world)
{
    const Chunk land = world.generated(at);
    const BlockLooks& looks = world.generator().looks();
    VoxelBits vegetation =
        land.where([&](Block block) { return looks.of(block).vegetation || block.name() == "minecraft:snow"; });
    for (const WorldVoxels::Contribution& written : world.contributions(at))
        removeAll(vegetation, written.patch->written());
    if (isEmpty(vegetation) || !world.generator().baseSave())
        return vegetation;
    // In a save, players' log cabins are part of the land.
    const VoxelBits logs = land.where([&](Block block) {
        return looks.of(block).vegetation && looks.of(block).form == Form::Opaque && block.name() != "minecraft:cactus";
    });
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        for (std::uint32_t left = logs[pillar] & vegetation[pillar]; left != 0; left &= left - 1)
            if (const int y = std::countr_zero(left);
                !isTrunk(at * chunkSide + glm::ivec3(pillar % chunkSide, y, pillar / chunkSide), world))
                vegetation[pillar] &= ~(1U << y);
    return vegetation;
}

VoxelBits floodable(Flood kind, ChunkPos at, Block atStart, WorldVoxels& world)
{
    const auto column = world.column({at.x, at.z});
    const Section& section = column->section(at.y);
    VoxelBits bits = section.chunk().where([&](Block block) {
        if (kind == Flood::Pour)
            return block.isAir();
        return block.name() == (kind == Flood::Drain ? "minecraft:lava" : atStart.name());
    });
    if (kind != Flood::Recolour)
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            bits[pillar] |= section.bits(kind == Flood::Pour ? Form::Plant : Form::Water)[pillar] &
                            ~section.bits(Form::Shaped)[pillar];
    if (kind == Flood::Pour)
        addAll(bits, vegetationIn(at, world));
    return bits;
}

} // namespace

Edit floodFrom(Flood kind, glm::ivec3 start, int reach, const Mix& mix, const Mask& mask)
{
    Shape bound = Shape::sphere(start, std::min(reach, maxFloodReach));
    if (kind == Flood::Pour)
        bound =
            bound.without(Shape::box({{bound.bounds().min.x, start.y + 1, bound.bounds().min.z}, bound.bounds().max}));
    const auto draw = [=](const EditTarget& target) {
        const Block atStart =
            target.world.column(columnOf(start))->section(chunkOf(start.y)).chunk().at(start & (chunkSide - 1));
        double visited = 0;
        FloodFill fill([&](ChunkPos at) {
            target.job.report(0.5 * std::min(++visited / static_cast<double>(bound.bounds().chunks().volume()), 1.0));
            VoxelBits bits = voxelsToEdit(bound, {}, at, target.world);
            if (!isEmpty(bits))
                keepOnly(bits, floodable(kind, at, atStart, target.world));
            return bits;
        });
        fill.from(start);
        const Shape reached(bound.bounds(), [&](ChunkPos at, VoxelBits& bits) { bits = fill.reachedIn(at); });
        const Edit filling = kind == Flood::Recolour ? replaceInShape(reached, mix, mask)
                                                     : fillShape({}, reached, kind == Flood::Drain ? Mix() : mix, mask);
        filling.draw(target.stage(1, 2));
    };
    return {.label = kind == Flood::Drain ? "Drain" : "Flood Fill",
            .bounds = bound.bounds(),
            .draw = draw,
            .subject = kind == Flood::Drain ? "" : mix.summary(),
            .place = start};
}

} // namespace terrane
