#include "import/model_builder.hpp"

#include "formats/legacy.hpp"
#include "import/legacy_parts.hpp"

#include <algorithm>
#include <terrane/multiversion.hpp>

namespace terrane {
namespace {

bool isSolid(Block block)
{
    return block != Block::unwritten() && !block.isAir();
}

/// Adds a chunk's solid voxels to the model's count and bounds.
TERRANE_MULTIVERSION void measureChunk(const Chunk& chunk, ChunkPos at, Model& model)
{
    const VoxelBits solid = chunk.where(isSolid);
    const std::optional<Box> local = boundsOf(solid);
    if (!local)
        return;

    const Box box = local->movedBy(at * chunkSide);
    model.bounds = model.nonAir == 0 ? box : model.bounds.joinedWith(box);
    model.nonAir += countVoxels(solid);
}

VoxelBits voxelsOf(const Box& local)
{
    VoxelBits voxels{};
    for (int z = local.min.z; z <= local.max.z; ++z)
        for (int x = local.min.x; x <= local.max.x; ++x)
            voxels[pillarAt(x, z)] = bitRange(local.min.y, local.max.y);
    return voxels;
}

} // namespace

ModelBuilder::Kind ModelBuilder::Kind::of(std::string_view state)
{
    const Block block = valueOrThrow(Block::parse(state));
    if (block.name() == "minecraft:structure_void")
        return {Block::unwritten()};
    return {block, !block.isAir(), block.number()};
}

ModelBuilder::Kind ModelBuilder::Kind::of(std::string_view state, int dataVersion)
{
    const Kind named = of(state);
    const std::optional<std::string> renamed = dataVersion < dataVersions::namedBlocks && named.solid
                                                   ? stateOfOldName(StateText(named.block.state()))
                                                   : std::nullopt;
    return renamed ? of(*renamed).withStateId(named.stateId) : named;
}

std::vector<ModelBuilder::Kind> ModelBuilder::paletteOf(nbt::Tag states, int dataVersion)
{
    if (states.size() > maxPaletteSize)
        throwError(ErrorCode::TooLarge, "its palette has {} entries, and the limit is {}", states.size(),
                   maxPaletteSize);
    std::vector<Kind> palette;
    states.forEachItem([&](nbt::Tag state) { palette.push_back(Kind::of(StateText(state).text(), dataVersion)); });
    return palette;
}

void ModelBuilder::requireSize(glm::i64vec3 size)
{
    if (std::min({size.x, size.y, size.z}) < 0 || std::max({size.x, size.y, size.z}) > maxSide ||
        size.x * size.y * size.z > maxCells)
        throwError(ErrorCode::TooLarge,
                   "its size is {} x {} x {}, and the limits are {} along a side and {} voxels in all", size.x, size.y,
                   size.z, maxSide, maxCells);
}

void ModelBuilder::setFormat(std::string format, int dataVersion, int blocksVersion)
{
    model_.format = std::move(format);
    model_.dataVersion = std::max(dataVersion, 0);
    blocksVersion_ = std::max(blocksVersion, 0);
}

ModelBuilder::Part& ModelBuilder::partAt(ChunkPos at)
{
    auto& [place, part] = recent_[static_cast<std::size_t>(at.x + 16 * at.y + 4 * at.z) % recent_.size()];
    if (part != nullptr && place == at)
        return *part;
    const Box spanned = spanned_.value_or(Box{at, at}).joinedWith({at, at});
    const glm::dvec3 size(spanned.size());
    if (size.x * size.y * size.z > maxChunksSpanned)
        throwError(ErrorCode::TooLarge, "it spreads over more than the limit of {} chunks of 32 x 32 x 32",
                   maxChunksSpanned);
    spanned_ = spanned;
    place = at;
    part = &parts_[{at.x, at.y, at.z}];
    if (std::ssize(parts_) > maxChunks)
        throwError(ErrorCode::TooLarge, "it fills more than the limit of {} chunks of 32 x 32 x 32", maxChunks);
    return *part;
}

void ModelBuilder::clear(const Box& box)
{
    if (!box.empty())
        forEachIn(box.chunks(), [&](ChunkPos at) { partAt(at).blocks.fill(box.within(at), Block()); });
}

void ModelBuilder::count(const Kind& kind)
{
    if (kind.stateId >= seenStates_.size())
        seenStates_.resize(kind.stateId + 1);
    seenStates_[kind.stateId] = true;
}

void ModelBuilder::set(glm::ivec3 voxel, const Kind& kind)
{
    Part& part = partAt(voxel >> 5);
    const int pillar = pillarOf(voxel);
    const std::uint32_t bit = 1U << withinChunk(voxel.y);
    if ((part.taken[pillar] & bit) != 0)
        return;
    part.blocks.fill(pillar, bit, kind.block);
    if (kind.solid) {
        part.taken[pillar] |= bit;
        count(kind);
    }
}

void ModelBuilder::setCube(glm::ivec3 corner, std::span<const Kind> palette,
                           std::span<const std::uint16_t, 4096> indices)
{
    ChunkBuilder& blocks = partAt(corner >> 5).blocks;
    const glm::ivec3 local = corner & (chunkSide - 1);
    if (palette.size() == 1)
        blocks.fill(Box{local, local + 15}, palette.front().block);
    else
        blocks.fillCube(local, std::vector(std::from_range, palette | std::views::transform(&Kind::block)), indices);
    // A palette may hold entries that nothing uses.
    for (std::size_t index = 0; index < palette.size(); ++index)
        if (const Kind& kind = palette[index]; kind.solid &&
                                               (kind.stateId >= seenStates_.size() || !seenStates_[kind.stateId]) &&
                                               (palette.size() == 1 || std::ranges::contains(indices, index)))
            count(kind);
}

void ModelBuilder::attach(Attachment::Kind kind, std::optional<glm::dvec3> place, std::string payload, int dataVersion)
{
    const bool isEntity = kind == Attachment::Kind::Entity;
    ++(isEntity ? model_.entities : model_.blockEntities);
    if (!place) {
        ++misplaced_;
        return;
    }
    const glm::dvec3 corner = glm::floor(*place);
    const glm::ivec3 voxel(corner);
    attached_.push_back({voxel,
                         {kind,
                          voxel & (chunkSide - 1),
                          isEntity ? *place - corner - 0.5 : glm::dvec3(),
                          {},
                          std::max(dataVersion, 0),
                          std::move(payload)}});
}

Box ModelBuilder::dropStrayAttachments()
{
    const Box near = model_.bounds.grownBy(chunkSide);
    misplaced_ += static_cast<std::int64_t>(
        std::erase_if(attached_, [&](const Attached& attached) { return !near.contains(attached.voxel); }));
    if (misplaced_ > 0)
        warn(std::format("{} entities or block entities are left out: they have no place, or lie over {} m from its "
                         "blocks",
                         misplaced_, chunkSide));
    Box box = model_.bounds;
    for (const Attached& attached : attached_)
        box = box.joinedWith({attached.voxel, attached.voxel});
    return box;
}

Model ModelBuilder::finish() &&
{
    std::vector<std::pair<ChunkPos, Chunk>> chunks;
    while (!parts_.empty()) {
        const auto node = parts_.extract(parts_.begin());
        const auto& [at, chunk] =
            chunks.emplace_back(std::make_from_tuple<ChunkPos>(node.key()), std::move(node.mapped().blocks).finish());
        sdk::dispatch<measureChunk>(chunk, at, model_);
    }
    model_.distinctStates = std::ranges::count(seenStates_, true);
    if (model_.nonAir == 0)
        return std::move(model_);

    const bool isLegacy = blocksVersion_ > 0 && blocksVersion_ < dataVersions::namedBlocks;
    Clip clip{dropStrayAttachments(), {}};
    clip.patches.resize(clip.box.chunks().volume());
    for (auto& [at, chunk] : chunks) {
        if (!model_.bounds.chunks().contains(at))
            continue;
        Patch& patch = clip.patches[clip.indexOf(at)] = {std::move(chunk), {}, isLegacy ? 0 : blocksVersion_};
        if (clip.box != model_.bounds)
            patch = patch.only(voxelsOf(model_.bounds.within(at)));
    }
    for (Attached& attached : attached_)
        clip.patches[clip.indexOf(attached.voxel >> 5)].attachments.push_back(std::move(attached.attachment));
    if (isLegacy)
        applyLegacyParts(clip);
    model_.clip = std::make_shared<const Clip>(std::move(clip));
    return std::move(model_);
}

} // namespace terrane
