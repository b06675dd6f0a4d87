#include "edit/fill.hpp"

#include "edit/layers.hpp"
#include "voxel/chunk_builder.hpp"

namespace terrane {
namespace {

/// Most chunks of a large box start and end the same, so each distinct result is computed once.
class ChunkFiller {
public:
    ChunkFiller(Action& action, LayerId layer, Block block) : action_(action), layer_(layer), block_(block) {}

    void fill(ChunkPos at, const Box& local)
    {
        const bool whole = local == Box::ofChunk({0, 0, 0});
        const std::optional<BlobId> before = whole ? std::nullopt : action_.chunkBlob(layer_, at);
        const auto [result, isNew] = results_.try_emplace({before, std::bit_cast<std::array<int, 6>>(local)});
        if (isNew) {
            ChunkBuilder builder(action_.load(before));
            builder.fill(local, block_);
            result->second = action_.save(std::move(builder).finish());
        }
        action_.setChunkBlob(layer_, at, result->second);
    }

private:
    Action& action_;
    LayerId layer_;
    Block block_;
    std::map<std::pair<std::optional<BlobId>, std::array<int, 6>>, BlobId> results_;
};

std::string labelFor(const Box& box, Block block)
{
    if (box.volume() > 1)
        return block.isAir() ? "Clear Box" : "Fill Box";
    return block.isAir() ? "Break Block" : "Place Block";
}

} // namespace

Result<Change> fillBox(World& world, const Box& box, Block block, std::string_view layerName, const Progress& progress)
{
    if (const Result<> inside = world.state().recipe.height.requireInside(box); !inside)
        return std::unexpected(inside.error());
    const Box chunks = box.chunks();
    if (chunks.volume() > mostChunksInEdit)
        return failure("the box touches {} chunks of 32 x 32 x 32, and one edit may touch {}; fill it in parts",
                       chunks.volume(), mostChunksInEdit);

    return world.perform(labelFor(box, block), [&](Action& action) {
        ChunkFiller filler(action, orAbort(layerToWrite(action.layers(), layerName)), block);
        for (int x = chunks.min.x; x <= chunks.max.x; ++x) {
            for (int z = chunks.min.z; z <= chunks.max.z; ++z)
                for (int y = chunks.min.y; y <= chunks.max.y; ++y)
                    filler.fill({x, y, z}, box.within({x, y, z}));
            if (progress)
                progress((x - chunks.min.x + 1.0) / chunks.size().x);
        }
    });
}

} // namespace terrane
