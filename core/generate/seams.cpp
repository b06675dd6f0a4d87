#include "generate/seams.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace terrane {
namespace {

using Planes = std::array<double, chunkSide>;

VoxelBits voxelsOf(const Chunk& chunk, Block block)
{
    const auto found = std::ranges::find(chunk.palette(), block);
    if (found == chunk.palette().end())
        return {};
    return chunk.select(std::array{static_cast<std::uint32_t>(found - chunk.palette().begin())});
}

void countFaces(const VoxelBits& here, const VoxelBits& next, int axis, Planes& planes)
{
    const auto pillar = [&](int along, int across) {
        return axis == 0 ? pillarAt(along, across) : pillarAt(across, along);
    };
    for (int plane = 0; plane < chunkSide; ++plane) {
        const VoxelBits& beyond = plane + 1 < chunkSide ? here : next;
        for (int across = 0; across < chunkSide; ++across)
            planes[plane] +=
                std::popcount(here[pillar(plane, across)] ^ beyond[pillar(withinChunk(plane + 1), across)]);
    }
}

std::span<const double> insideOf(const Planes& planes)
{
    return std::span(planes).first(chunkSide - 1);
}

} // namespace

void SeamFinder::add(const Tile& tile, const Tile& next, int axis, const std::string& place)
{
    std::map<Block, Planes> counts;
    for (const auto& [here, beyond] : std::views::zip(tile.chunks, next.chunks)) {
        std::vector<Block> blocks(std::from_range, here.palette());
        for (const Block block : beyond.palette())
            if (!std::ranges::contains(blocks, block))
                blocks.push_back(block);
        for (const Block block : blocks)
            if (blocks.size() > 1 && !block.isAir())
                countFaces(voxelsOf(here, block), voxelsOf(beyond, block), axis, counts[block]);
    }
    for (const auto& [block, planes] : counts) {
        Faces& faces = faces_[{block.state(), axis}];
        std::ranges::transform(faces.byPlane, planes, faces.byPlane.begin(), std::plus());
        const double excess = planes.back() - std::ranges::max(insideOf(planes));
        faces.outliers += excess > 0 ? 1 : 0;
        if (excess > faces.worstExcess) {
            faces.worstExcess = excess;
            faces.worstPlace = place;
        }
    }
}

std::vector<std::string> SeamFinder::problems() const
{
    std::map<std::string_view, std::string> byBlock;
    for (const auto& [key, faces] : faces_) {
        const std::span<const double> inside = insideOf(faces.byPlane);
        const double mean = std::reduce(inside.begin(), inside.end()) / (chunkSide - 1);
        // Only counts above the mean add to the spread, since a generator may thin out toward its borders.
        double spread = 0;
        for (const double count : inside)
            spread += std::pow(std::max(count - mean, 0.0), 2) * 2 / (chunkSide - 1);
        const double border = faces.byPlane.back();
        if (faces.outliers >= 8 && border > 1.15 * std::ranges::max(inside) && border > mean + 5 * std::sqrt(spread))
            byBlock.emplace(
                key.first, std::format("{} is cut at tile borders, where it has {:.0f} faces against {:.0f} elsewhere, "
                                       "most plainly beside {}; place features by their position in the world, and "
                                       "draw those that start in neighbouring tiles too",
                                       key.first, border, mean, faces.worstPlace));
    }
    return {std::from_range, byBlock | std::views::values};
}

} // namespace terrane
