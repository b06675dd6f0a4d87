#include "light/influence.hpp"

#include "light/light.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace terrane {
namespace {

/// Light carries a change 14 voxels, and a face reads light one voxel further.
constexpr int reach = brightestLight;

class Bounds {
public:
    void add(int pillar, int low, int high)
    {
        const Box run{{pillar % chunkSide, low, pillar / chunkSide}, {pillar % chunkSide, high, pillar / chunkSide}};
        box_ = box_ ? box_->joinedWith(run) : run;
    }

    void appendTo(std::vector<Box>& boxes, glm::ivec3 origin) const
    {
        if (box_)
            boxes.push_back(Box{box_->min + origin, box_->max + origin}.grownBy(reach));
    }

private:
    std::optional<Box> box_;
};

Bounds changedVoxels(const Chunk& before, const Chunk& after)
{
    Bounds bounds;
    if (before.isUniform() && after.isUniform() && before.palette().front() == after.palette().front())
        return bounds;
    std::vector<std::optional<std::uint32_t>> indicesBefore;
    boost::unordered_flat_map<Block, std::uint32_t> known;
    for (std::uint32_t index = 0; index < before.palette().size(); ++index)
        known.emplace(before.palette()[index], index);
    for (const Block block : after.palette()) {
        const auto found = known.find(block);
        indicesBefore.push_back(found == known.end() ? std::nullopt : std::optional(found->second));
    }
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        std::uint32_t changed = 0;
        after.forEachRun(pillar, [&](int low, int high, std::uint32_t index) {
            const std::optional<std::uint32_t>& old = indicesBefore[index];
            changed |= bitRange(low, high) & ~(old ? before.bitsOf(pillar, *old) : 0);
        });
        if (changed != 0)
            bounds.add(pillar, std::countr_zero(changed), std::bit_width(changed) - 1);
    }
    return bounds;
}

} // namespace

std::vector<Box> influenceOfChange(ColumnPos position, const Column& before, const Column& after)
{
    std::vector<Box> boxes;
    for (int y = after.firstChunk(); y <= after.lastChunk(); ++y)
        if (&before.section(y) != &after.section(y))
            changedVoxels(before.section(y).chunk(), after.section(y).chunk())
                .appendTo(boxes, ChunkPos(position.x, y, position.z) * chunkSide);

    // A roof takes daylight from everything beneath it, however far down.
    Bounds shadow;
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        if (const auto [low, high] = std::minmax(before.skyFloors()[pillar], after.skyFloors()[pillar]); low != high)
            shadow.add(pillar, low, high - 1);
    shadow.appendTo(boxes, ChunkPos(position.x, 0, position.z) * chunkSide);
    return boxes;
}

} // namespace terrane
