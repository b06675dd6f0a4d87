#include "landscape/object.hpp"

#include "formats/states.hpp"
#include "landscape/exact_math.hpp"

#include <map>
#include <ranges>

namespace terrane {
namespace {

/// The game would let leaves decay unless they are persistent, or know their distance from a log.
Block withoutDecay(Block block)
{
    StateText state(block.state());
    if (state.type() == nullptr || state.type()->property("persistent") == nullptr)
        return block;
    state.properties["persistent"] = "true";
    return Block::parse(state.text()).value_or(block);
}

glm::ivec3 footOf(std::span<const Object::Voxel> voxels)
{
    Box bounds{voxels.front().place, voxels.front().place};
    for (const Object::Voxel& voxel : voxels)
        bounds = bounds.joinedWith({voxel.place, voxel.place});
    Object::requireFits(bounds.size());
    glm::dvec3 sum(0);
    double count = 0;
    for (const Object::Voxel& voxel : voxels)
        if (voxel.place.y == bounds.min.y) {
            sum += voxel.place;
            ++count;
        }
    return {nearestInt(sum.x / count), bounds.min.y, nearestInt(sum.z / count)};
}

} // namespace

void Object::requireFits(glm::ivec3 size)
{
    if (std::max(size.x, size.z) > maxSide || size.y > maxHeight)
        throwError(ErrorCode::TooLarge, "it is {} x {} x {}, and an object may be {} wide and {} high", size.x, size.y,
                   size.z, maxSide, maxHeight);
}

Object::Object(std::vector<Voxel> voxels, std::vector<Attachment> attachments, std::optional<glm::ivec3> ownFoot)
    : attachments_(std::move(attachments))
{
    if (voxels.empty())
        throwError(ErrorCode::Invalid, "it holds nothing but air");
    const glm::ivec3 foot = ownFoot.value_or(footOf(voxels));
    std::ranges::sort(voxels, {},
                      [](const Voxel& voxel) { return std::tuple(voxel.place.z, voxel.place.x, voxel.place.y); });
    std::map<Block, std::uint32_t> entries;
    for (const auto& [place, block] : voxels) {
        const auto [entry, isNew] = entries.emplace(block, static_cast<std::uint32_t>(entries.size()));
        if (isNew) {
            for (int way = 0; way < 8; ++way)
                palettes_[way].push_back(Orientation{way % 4, way >= 4}.apply(withoutDecay(block)));
            isLeaves_.push_back(block.name().ends_with("leaves"));
        }
        const glm::ivec2 offset(place.x - foot.x, place.z - foot.z);
        const auto y = static_cast<std::int16_t>(place.y - foot.y);
        if (pillars_.empty() || pillars_.back().offset != offset)
            pillars_.push_back({offset, static_cast<std::uint32_t>(runs_.size()), 0});
        if (pillars_.back().runCount > 0 && runs_.back().entry == entry->second && runs_.back().high + 1 == y) {
            runs_.back().high = y;
        } else {
            runs_.push_back({y, y, entry->second});
            ++pillars_.back().runCount;
        }
        const int distance = std::max(std::abs(offset.x), std::abs(offset.y));
        reach_ = std::max(reach_, distance);
        footReach_ = std::max(footReach_, y == 0 ? distance : 0);
        height_ = std::max(height_, y + 1);
        lowest_ = std::min<int>(lowest_, y);
    }
    for (Attachment& attachment : attachments_)
        attachment.voxel -= foot;
    std::erase_if(attachments_, [](const Attachment& attachment) {
        return !Box{{-maxReach, 0, -maxReach}, {maxReach, maxHeight, maxReach}}.contains(attachment.voxel);
    });
    for (const Attachment& attachment : attachments_)
        reach_ = std::max({reach_, std::abs(attachment.voxel.x), std::abs(attachment.voxel.z)});
    describeFromAbove();
}

void Object::describeFromAbove()
{
    std::vector<int> counts(isLeaves_.size());
    int heights = 0;
    for (const Pillar& pillar : pillars_) {
        const Run& top = runs_[pillar.firstRun + pillar.runCount - 1];
        ++counts[top.entry];
        heights += top.high + 1;
    }
    commonestTop_ = palettes_.front()[std::ranges::max_element(counts) - counts.begin()];
    meanHeight_ = heights / area();
}

void Object::draw(TileEditor& tile, glm::ivec3 foot, Orientation orientation, bool hasRoots) const
{
    const auto isFree = [&](Block block) { return block == Block() || !tile.lookOf(block).hasBulk(); };
    forEachRun(tile.request(), foot, orientation, [&](const PlacedRun& run) {
        if (run.isLeaves || tile.lookOf(run.block).form == Form::Plant) {
            tile.replace(run.pillar, run.low, run.high, run.block, isFree);
            return;
        }
        tile.fill(run.pillar, run.low, run.high, run.block);
        if (const std::optional<int> ground = tile.surface(run.pillar).ground;
            hasRoots && run.isLowest && ground && tile.lookOf(run.block).hasBulk())
            tile.fill(run.pillar, std::max(*ground + 1, run.low - maxRootDepth), run.low - 1, run.block);
    });
    for (Attachment& attachment : attachmentsIn(tile.request(), tile.height(), foot, orientation))
        tile.attach(std::move(attachment));
}

std::vector<Attachment> Object::attachmentsIn(const TileRequest& request, HeightRange height, glm::ivec3 foot,
                                              Orientation orientation) const
{
    const glm::ivec3 start = foot - glm::ivec3(request.corner().x, 0, request.corner().y);
    const Box inside{{0, height.min, 0}, {chunkSide - 1, height.max, chunkSide - 1}};
    std::vector<Attachment> placed;
    for (const Attachment& attachment : attachments_)
        if (const glm::ivec3 local = start + orientation.apply(attachment.voxel);
            request.step == 1 && inside.contains(local))
            placed.push_back({attachment.kind, local, orientation.apply(attachment.offset),
                              attachment.orientation.then(orientation), attachment.dataVersion, attachment.nbt});
    return placed;
}

} // namespace terrane
