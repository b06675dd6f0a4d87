#include "edit/shape.hpp"

#include <algorithm>
#include <cmath>

namespace terrane {
namespace {

double squaredGap(int x, int z, glm::ivec3 centre)
{
    const glm::dvec2 gap(x - centre.x, z - centre.z);
    return gap.x * gap.x + gap.y * gap.y;
}

constexpr std::pair noRun(1, 0);

} // namespace

Shape Shape::ofRuns(const Box& bounds, auto runAt)
{
    return {bounds, [bounds, runAt](ChunkPos at, VoxelBits& bits) {
                const Box local = bounds.within(at);
                const glm::ivec3 origin = at * chunkSide;
                for (int z = local.min.z; z <= local.max.z; ++z)
                    for (int x = local.min.x; x <= local.max.x; ++x) {
                        const auto [bottom, top] = runAt(origin.x + x, origin.z + z);
                        const int low = std::max(bottom - origin.y, 0);
                        const int high = std::min(top - origin.y, chunkSide - 1);
                        bits[pillarAt(x, z)] |= low <= high ? bitRange(low, high) : 0;
                    }
            }};
}

Shape Shape::box(const Box& box)
{
    return {box, [box](ChunkPos at, VoxelBits& bits) {
                const Box local = box.within(at);
                if (local.empty())
                    return;
                const std::uint32_t heights = bitRange(local.min.y, local.max.y);
                for (int z = local.min.z; z <= local.max.z; ++z)
                    for (std::uint32_t& pillar : std::span(bits).subspan(pillarAt(local.min.x, z), local.size().x))
                        pillar |= heights;
            }};
}

Shape Shape::sphere(glm::ivec3 centre, double radius)
{
    return ofRuns(Box{centre, centre}.grownBy(static_cast<int>(std::floor(radius))), [=](int x, int z) {
        const double left = radius * radius - squaredGap(x, z, centre);
        const int half = static_cast<int>(std::sqrt(std::max(left, 0.0)));
        return left < 0 ? noRun : std::pair(centre.y - half, centre.y + half);
    });
}

Shape Shape::cylinder(glm::ivec3 base, double radius, int top)
{
    const int reach = static_cast<int>(std::floor(radius));
    return ofRuns({base - glm::ivec3(reach, 0, reach), {base.x + reach, top, base.z + reach}}, [=](int x, int z) {
        return squaredGap(x, z, base) > radius * radius ? noRun : std::pair(base.y, top);
    });
}

Shape Shape::swept(const std::function<Shape(glm::ivec3)>& tipAt, glm::ivec3 from, glm::ivec3 to, int spacing)
{
    const glm::ivec3 lengths = glm::abs(to - from);
    int axis = lengths.x >= lengths.y ? 0 : 1;
    if (lengths.z > lengths[axis])
        axis = 2;
    if (to[axis] < from[axis])
        std::swap(from, to);
    const int steps = std::max((lengths[axis] + spacing - 1) / spacing, 1);
    const glm::dvec3 stride = glm::dvec3(to - from) / static_cast<double>(steps);
    const Box first = tipAt(from).bounds();
    const auto mark = [=](ChunkPos at, VoxelBits& bits) {
        // Only the points that are level with this chunk along the longest axis can reach it.
        const Box chunk = Box::ofChunk(at);
        const double pace = std::max(stride[axis], 0.5);
        const int lowest = std::max(static_cast<int>((chunk.min[axis] - first.max[axis]) / pace) - 1, 0);
        const int highest = std::min(static_cast<int>((chunk.max[axis] - first.min[axis]) / pace) + 1, steps);
        for (int step = lowest; step <= highest; ++step)
            if (const glm::ivec3 offset(glm::round(stride * static_cast<double>(step)));
                !first.movedBy(offset).clippedTo(chunk).empty())
                tipAt(from + offset).mark_(at, bits);
    };
    return {first.joinedWith(first.movedBy(to - from)), mark};
}

Shape Shape::without(const Shape& hole) const
{
    return {bounds_, [whole = *this, hole](ChunkPos at, VoxelBits& bits) {
                const VoxelBits kept = whole.in(at);
                const VoxelBits removed = hole.in(at);
                for (int pillar = 0; pillar < chunkArea; ++pillar)
                    bits[pillar] |= kept[pillar] & ~removed[pillar];
            }};
}

VoxelBits Shape::in(ChunkPos at) const
{
    VoxelBits bits{};
    if (!bounds_.within(at).empty())
        mark_(at, bits);
    return bits;
}

} // namespace terrane
