#include "import/legacy_parts.hpp"

#include "formats/legacy.hpp"
#include "voxel/chunk_builder.hpp"

namespace terrane {
namespace {

/// Collects changes to a clip. Reads see the original blocks until `finish`.
class ClipRewriter {
public:
    explicit ClipRewriter(Clip& clip) : clip_(clip) {}

    Block at(glm::ivec3 voxel) const
    {
        return clip_.box.contains(voxel) ? clip_.patches[clip_.indexOf(voxel >> 5)].blocks.at(voxel & (chunkSide - 1))
                                         : Block();
    }

    void set(glm::ivec3 voxel, std::string_view state)
    {
        const std::size_t index = clip_.indexOf(voxel >> 5);
        if (const Block block = valueOrThrow(Block::parse(state)); block != at(voxel))
            builders_.try_emplace(index, clip_.patches[index].blocks)
                .first->second.fill(pillarOf(voxel), 1U << withinChunk(voxel.y), block);
    }

    void finish()
    {
        for (auto& [index, builder] : builders_)
            clip_.patches[index].blocks = std::move(builder).finish();
    }

private:
    Clip& clip_;
    std::map<std::size_t, ChunkBuilder> builders_;
};

void matchHalves(ClipRewriter& out, glm::ivec3 top)
{
    const glm::ivec3 bottom = top - glm::ivec3(0, 1, 0);
    StateText upper(out.at(top).state());
    StateText lower(out.at(bottom).state());
    if (lower["half"] != "lower" || lower.name.ends_with("_door") != upper.name.ends_with("_door"))
        return;
    upper.name = lower.name;
    for (const char* key : {"facing", "open"})
        if (!lower[key].empty())
            upper.properties[key] = lower[key];
    for (const char* key : {"hinge", "powered"})
        if (!upper[key].empty())
            lower.properties[key] = upper[key];
    out.set(top, upper.text());
    out.set(bottom, lower.text());
}

} // namespace

void applyLegacyParts(Clip& clip)
{
    ClipRewriter out(clip);
    forEachIn(clip.box.chunks(), [&](ChunkPos at) {
        const Patch& patch = clip.patches[clip.indexOf(at)];
        forEachVoxel(patch.blocks.where([](Block block) {
            return block.name().starts_with("minecraft:") && block.state().contains("half=upper");
        }),
                     [&](glm::ivec3 local) { matchHalves(out, at * chunkSide + local); });
        for (const Attachment& attachment : patch.attachments)
            if (const Block block = patch.blocks.at(attachment.voxel);
                attachment.kind == Attachment::Kind::BlockEntity && block != Block::unwritten())
                out.set(at * chunkSide + attachment.voxel,
                        withBlockEntityApplied(block.state(), {nbt::Type::Compound, attachment.nbt}));
    });
    out.finish();
}

} // namespace terrane
