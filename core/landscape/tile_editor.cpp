#include "landscape/tile_editor.hpp"

namespace terrane {

bool TileEditor::isSolid(Block block)
{
    const BlockLook& look = lookOf(block);
    return look.hasBulk() && look.form != Form::Water && !look.vegetation;
}

Block TileEditor::at(int pillar, int y) const
{
    if (y < height_.min || y > height_.max)
        return {};
    const Chunk& chunk = chunkAt(chunkOf(y) - tile_.firstChunk);
    return chunk.palette()[chunk.indexAt(pillar, withinChunk(y))];
}

void TileEditor::write(std::size_t index, int pillar, std::uint32_t bits, Block block)
{
    if (!builders_[index]) {
        const Chunk& chunk = tile_.chunks[index];
        if (bits == 0 || (chunk.isUniform() && chunk.palette().front() == block))
            return;
        builders_[index] = std::make_unique<ChunkBuilder>(chunk);
    }
    if (bits != 0)
        builders_[index]->fill(pillar, bits, block);
}

void TileEditor::fill(int pillar, int low, int high, Block block)
{
    forEachPart(low, high, [&](std::size_t index, std::uint32_t bits) { write(index, pillar, bits, block); });
}

void TileEditor::fill(int pillar, int low, int high, const Mix& mix)
{
    const glm::ivec2 place = placeOf(pillar);
    for (int y = low; y <= high; ++y)
        fill(pillar, y, y, mix.at({place.x, y, place.y}));
}

void TileEditor::clearAbove(int pillar, int y, bool withPlants)
{
    constexpr int tallestTree = 64;
    replace(pillar, y + 1, y + tallestTree, Block(), [&](Block block) {
        if (block == Block())
            return false;
        const BlockLook& look = lookOf(block);
        return look.hasBulk() ? look.vegetation : withPlants && !look.holdsWater();
    });
}

void TileEditor::dropStrayBlockEntities()
{
    std::erase_if(tile_.attachments, [this](const Attachment& attachment) {
        return attachment.kind == Attachment::Kind::BlockEntity &&
               tile_.at(attachment.voxel) != at(pillarOf(attachment.voxel), attachment.voxel.y);
    });
}

void TileEditor::finish()
{
    tile_.attachments.append_range(std::exchange(added_, {}));
    for (std::size_t index = 0; index < builders_.size(); ++index)
        if (const std::unique_ptr<ChunkBuilder> builder = std::move(builders_[index]))
            tile_.chunks[index] = std::move(*builder).finish();
}

} // namespace terrane
