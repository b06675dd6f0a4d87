#include "export/column_changes.hpp"

#include "edit/shape.hpp"
#include "generate/reshaping.hpp"

#include <algorithm>
#include <ranges>

namespace terrane {
namespace {

VoxelBits differencesOf(const Chunk& before, const Chunk& now)
{
    VoxelBits same{};
    if (std::ranges::equal(before.palette(), now.palette()) && std::ranges::equal(before.planes(), now.planes()))
        return same;
    for (std::uint32_t index = 0; index < now.palette().size(); ++index) {
        VoxelBits both = now.select(std::array{index});
        keepOnly(both, before.where([&](Block block) { return block == now.palette()[index]; }));
        addAll(same, both);
    }
    for (std::uint32_t& pillar : same)
        pillar = ~pillar;
    return same;
}

/// Returns the attachments of one patch that the other lacks.
std::vector<Attachment> attachmentsOnlyIn(const Patch& one, const Patch& other)
{
    std::multimap<std::string_view, const Attachment*> rest;
    for (const Attachment& attachment : other.attachments)
        rest.emplace(attachment.nbt, &attachment);
    std::vector<Attachment> found;
    for (const Attachment& attachment : one.attachments) {
        const auto [first, end] = rest.equal_range(attachment.nbt);
        if (const auto same = std::find_if(first, end, [&](const auto& entry) { return *entry.second == attachment; });
            same != end)
            rest.erase(same);
        else
            found.push_back(attachment);
    }
    return found;
}

} // namespace

ColumnChanges::ColumnChanges(const ExportJob& job, const Generator& unshaped, ColumnPos position)
    : before(Slice::of(position, valueOrThrow(unshaped.tile({position}, job.control.stop)), {})),
      blocks(job.wholeSlice(position))
{
    for (std::size_t index = 0; index < blocks.patches.size(); ++index) {
        const Patch& old = before.patches[index];
        Patch& now = blocks.patches[index];
        const glm::ivec3 corner = blocks.placeOf(index) * chunkSide;
        native.insert_range(old.blocks.palette());
        VoxelBits differs = differencesOf(old.blocks, now.blocks);
        for (const auto& [list, attachments] :
             {std::pair(&removed, attachmentsOnlyIn(old, now)), {&added, attachmentsOnlyIn(now, old)}})
            for (const Attachment& attachment : attachments)
                if (attachment.kind == Attachment::Kind::BlockEntity)
                    differs[pillarOf(attachment.voxel)] |= 1U << attachment.voxel.y;
                else if (job.box.contains(corner + attachment.voxel))
                    list->emplace_back(corner + attachment.voxel, attachment);
        keepOnly(differs, Shape::box(job.box).in(blocks.placeOf(index)));
        now = isEmpty(differs) ? Patch() : now.only(differs);
    }
    job.resolveJoins(blocks);

    // Read the strokes, since the tile replaces a data pack's biome with a vanilla one.
    const TileRequest request{position};
    if (const Guides guides = job.generator.land().strokeGuides(request); guides.paints())
        for (const auto& [pillar, guide] : guidesOfColumns(guides.paintsOnly(), request) | std::views::enumerate) {
            const glm::ivec2 place = request.corner() + glm::ivec2(pillar % chunkSide, pillar / chunkSide);
            biomes.push_back(job.box.contains(glm::ivec3(place.x, job.box.min.y, place.y)) ? guides.names[guide.biome]
                                                                                           : "");
        }
}

bool ColumnChanges::changesBlocks(const Box& part) const
{
    for (std::size_t index = 0; index < blocks.patches.size() && !part.empty(); ++index)
        if (!part.within(blocks.placeOf(index)).empty()) {
            VoxelBits written = blocks.patches[index].written();
            keepOnly(written, Shape::box(part).in(blocks.placeOf(index)));
            if (!isEmpty(written))
                return true;
        }
    return false;
}

bool ColumnChanges::changesBiomes(const Box& quarter) const
{
    return !biomes.empty() && std::ranges::any_of(std::views::iota(0U, 16U), [&](std::size_t cell) {
        return !biomes[pillarOf(middleOfBiomeCell(quarter, cell))].empty();
    });
}

bool ColumnChanges::changesEntities(const Box& part) const
{
    const auto isInside = [&](const Entities::value_type& entity) { return part.contains(entity.first); };
    return std::ranges::any_of(removed, isInside) || std::ranges::any_of(added, isInside);
}

} // namespace terrane
