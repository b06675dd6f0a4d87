#include "stream/terrain_view.hpp"

#include "base/text.hpp"
#include "lod/plan.hpp"

#include <algorithm>

namespace terrane {
namespace {

/// Returns the first voxel along a ray for which `inside` holds.
std::optional<glm::ivec3> marchRay(const Ray& ray, double distance, const std::function<bool(glm::ivec3)>& inside)
{
    const auto voxelAt = [&](double along) { return glm::ivec3(glm::floor(ray.origin + ray.direction * along)); };
    const auto isInside = [&](double along) { return inside(voxelAt(along)); };
    const double level = glm::length(glm::dvec2(ray.direction.x, ray.direction.z));
    const double end =
        std::min(distance / std::max(level, 1e-9), distance + std::abs(ray.origin.y) + HeightRange::highest);
    // Strides grow with the cells, and the last is then halved down to a metre.
    double before = 0;
    double within = 1;
    while (within < end && !isInside(within))
        before = std::exchange(within, within * 1.01 + 1);
    if (within >= end)
        return std::nullopt;
    while (within - before > 0.5) {
        const double middle = (within + before) / 2;
        (isInside(middle) ? within : before) = middle;
    }
    return voxelAt(within);
}

struct FarCell {
    const LodSource& source;
    std::int16_t ground;
    const TerraneLodProfile& profile;

    /// Returns null if the cell is empty.
    const TerraneLodSpan* topSpan() const { return profile.span_count ? &source.spans[profile.first_span] : nullptr; }
    int topOf(const TerraneLodSpan& span) const { return (ground == TERRANE_LOD_NONE ? 0 : ground) + span.top; }
    std::string_view name(std::size_t number) const { return split(source.names, '\n')[number]; }
};

std::optional<FarCell> finestCellAt(const TerrainView& view, glm::ivec2 place)
{
    for (int level = 0; level <= coarsestLevel; ++level)
        if (const auto found = view.regions.find(RegionPos::holding({chunkOf(place.x), chunkOf(place.y)}, level));
            found != view.regions.end()) {
            const LodSource& source = *found->second;
            const int cell = found->first.cellAt(place);
            return FarCell{source, source.grounds[cell], source.profiles[source.profileNumbers[cell]]};
        }
    return std::nullopt;
}

std::optional<RayHit> pickFar(const TerrainView& view, const Ray& ray, double distance)
{
    const Generator& generator = *view.inputs.generator;
    const HeightRange height = generator.recipe().height;
    const auto isInFarTerrain = [&](glm::ivec3 voxel) {
        if (view.columns.contains(columnOf(voxel)) ||
            voxel.y > std::min(height.max, view.inputs.ceiling.value_or(height.max)))
            return false;
        const auto cell = finestCellAt(view, {voxel.x, voxel.z});
        return cell && cell->topSpan() && voxel.y <= cell->topOf(*cell->topSpan());
    };
    const std::optional<glm::ivec3> voxel = marchRay(ray, distance, isInFarTerrain);
    const auto cell = voxel && voxel->y >= height.min ? finestCellAt(view, {voxel->x, voxel->z}) : std::nullopt;
    if (!voxel || !cell)
        return std::nullopt;
    const Block block = Block::parse(cell->name(cell->topSpan()->block)).value_or(Block());
    return RayHit{*voxel, {0, 1, 0}, block, generator.looks().of(block).form};
}

} // namespace

std::optional<RayHit> TerrainView::pick(const Ray& ray, double distance, bool throughPlants) const
{
    const auto voxelsAt = [this](ColumnPos position) {
        const auto found = columns.find(position);
        return found == columns.end() ? nullptr : found->second.voxels;
    };
    const double reach = voxelDistance + std::abs(ray.origin.y) + HeightRange::highest;
    return castRay(ray, reach, voxelsAt, throughPlants).or_else([&] { return pickFar(*this, ray, distance); });
}

std::optional<RayHit> TerrainView::pickThroughTrees(const Ray& ray, double distance) const
{
    const auto isInTree = [this](glm::ivec3 voxel) {
        const Column& column = *columns.at(columnOf(voxel)).voxels;
        for (;; ++voxel.y)
            if (const std::string_view name =
                    column.section(chunkOf(voxel.y)).chunk().at(voxel & (chunkSide - 1)).name();
                !endsWithAny(name, {"_log", "_wood", "_stem"}))
                return endsWithAny(name, {"leaves", "vine", "mushroom_block"});
    };
    const auto voxelsAt = [this](ColumnPos position) {
        return columns.contains(position) ? columns.at(position).voxels : nullptr;
    };
    const double reach = voxelDistance + std::abs(ray.origin.y) + HeightRange::highest;
    const auto isSolid = [&](const RayHit& hit) { return !isInTree(hit.voxel); };
    if (const auto hit = castRay(ray, reach, voxelsAt, true, isSolid))
        return hit;
    std::optional<RayHit> far = pickFar(*this, ray, distance);
    if (const auto place = far ? castToLevel(ray, distance) : std::nullopt; place && far)
        far->voxel = {place->x, levelAt(*place).value_or(far->voxel.y), place->y};
    return far;
}

std::optional<std::string> TerrainView::biomeAt(glm::ivec3 voxel) const
{
    if (const auto found = columns.find(columnOf(voxel)); found != columns.end() && found->second.biomeCells) {
        const std::span<const Biome> biomes = inputs.generator->biomes();
        // The column may be left from an earlier generator.
        if (const auto own = found->second.biomeCells->at({withinChunk(voxel.x), voxel.y, withinChunk(voxel.z)});
            own && *own < biomes.size())
            return biomes[*own].id;
    }
    const auto cell = finestCellAt(*this, {voxel.x, voxel.z});
    return cell && cell->topSpan() ? std::optional(std::string(cell->name(cell->profile.biome))) : std::nullopt;
}

std::optional<int> TerrainView::levelAt(glm::ivec2 place) const
{
    if (const auto found = columns.find({chunkOf(place.x), chunkOf(place.y)});
        found != columns.end() && found->second.levels) {
        const std::int16_t level = (*found->second.levels)[pillarAt(withinChunk(place.x), withinChunk(place.y))];
        return level == noGround ? std::nullopt : std::optional<int>(level);
    }
    const auto cell = finestCellAt(*this, place);
    if (!cell || cell->ground == TERRANE_LOD_NONE)
        return std::nullopt;
    return cell->ground + std::max<int>(cell->profile.water, 0);
}

std::optional<glm::ivec2> TerrainView::castToLevel(const Ray& ray, double distance) const
{
    const auto isBeneath = [this](glm::ivec3 voxel) {
        return voxel.y <= HeightRange::highest && levelAt({voxel.x, voxel.z}) >= voxel.y;
    };
    return marchRay(ray, distance, isBeneath).transform([](glm::ivec3 voxel) { return glm::ivec2(voxel.x, voxel.z); });
}

} // namespace terrane
