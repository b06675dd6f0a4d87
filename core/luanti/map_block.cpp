#include "luanti/map_block.hpp"

#include <terrane/multiversion.hpp>

namespace terrane {
namespace {

constexpr int blockSide = MapBlock::side;
/// One value for each x and y of a map block.
using Sheet = std::array<std::uint16_t, std::size_t{blockSide} * blockSide>;

/// Sets one bit of each value in a sheet, from the lowest 16 bits of `wordAt(x)`.
void addPlane(Sheet& sheet, int plane, const auto& wordAt)
{
    std::array<std::uint16_t, blockSide> words{};
    for (int x = 0; x < blockSide; ++x)
        words[x] = static_cast<std::uint16_t>(wordAt(x));
    const auto value = static_cast<std::uint16_t>(1U << plane);
    for (int y = 0; y < blockSide; ++y) {
        const auto bit = static_cast<std::uint16_t>(1U << y);
#pragma GCC unroll 1
        for (int x = 0; x < blockSide; ++x)
            sheet[x + blockSide * y] |= (words[x] & bit) != 0 ? value : 0;
    }
}

/// `corner` is the map block's lowest voxel within its chunk.
TERRANE_MULTIVERSION void unpackMapBlock(const Chunk& chunk, const ChunkLight& light, glm::ivec3 corner,
                                         MapBlock& block)
{
    for (int row = 0; row < blockSide; ++row) {
        const int z = corner.z + blockSide - 1 - row;
        const auto levelsOf = [&](const LightLevels& levels) {
            Sheet sheet{};
            for (int plane = 0; plane < 4; ++plane)
                addPlane(sheet, plane, [&](int x) {
                    return levels.planes[plane][PaddedBits::wordOf(corner.x + x, z)] >> (corner.y + 1);
                });
            return sheet;
        };
        Sheet indices{};
        for (std::size_t plane = 0; plane < chunk.planes().size(); ++plane)
            addPlane(indices, static_cast<int>(plane),
                     [&](int x) { return chunk.planes()[plane][pillarAt(corner.x + x, z)] >> corner.y; });
        const Sheet sky = levelsOf(light.sky);
        const Sheet glow = light.hasBlockLight ? levelsOf(light.block) : Sheet();
        const std::size_t first = row * indices.size();
        for (std::size_t cell = 0; cell < indices.size(); ++cell) {
            block.indices[first + cell] = indices[cell];
            block.light[first + cell] = static_cast<std::uint8_t>(std::max(sky[cell], glow[cell]) | glow[cell] << 4);
        }
    }
    unsigned differences = 0;
    for (int cell = 0; cell < MapBlock::volume; ++cell)
        differences |= (block.indices[cell] ^ block.indices[0]) | (block.light[cell] ^ block.light[0]);
    block.isUniform = differences == 0;
}

BlockLook lookOfNode(const MappedNode& node)
{
    constexpr std::array forms{Form::Opaque, Form::Cutout, Form::Empty};
    return {.form = forms[std::to_underlying(node.light.passage)],
            .emission = static_cast<std::uint8_t>(node.light.glow)};
}

} // namespace

Column columnOfNodes(const Slice& slice, const NodeMap& nodes)
{
    std::vector<std::shared_ptr<const Section>> sections;
    for (const Patch& patch : slice.patches) {
        // Once its unused entries are gone, a palette's indices fit a map block's 16 bits.
        Chunk chunk = patch.blocks.planes().size() > 16 ? patch.blocks.canonical() : patch.blocks;
        std::vector<BlockLook> looks;
        for (const Block block : chunk.palette())
            looks.push_back(lookOfNode(nodes.of(block)));
        sections.push_back(std::make_shared<const Section>(std::move(looks), std::move(chunk)));
    }
    return {slice.firstChunk, std::move(sections), {}};
}

void forEachMapBlock(const Neighbourhood& around, ColumnPos position, const Box& box, const NodeMap& nodes,
                     const std::function<void(const MapBlock&)>& visit)
{
    const auto lighter = std::make_unique<Lighter>();
    MapBlock block;
    for (int y = chunkOf(box.min.y); y <= chunkOf(box.max.y); ++y) {
        const ChunkPos at(position.x, y, position.z);
        const Chunk& chunk = around.centre().section(y).chunk();
        const ChunkLight& light = lighter->light(around, y);
        std::vector<const MappedNode*> palette;
        for (const Block entry : chunk.palette())
            palette.push_back(&nodes.of(entry));
        block.palette = palette;
        const Box part = box.within(at);
        forEachIn({part.min / blockSide, part.max / blockSide}, [&](glm::ivec3 octant) {
            const glm::ivec3 place = 2 * at + octant;
            block.position = {place.x, place.y, mirroredZ(place.z)};
            block.isUnderground = (place.y + 1) * blockSide <= around.centre().lowestSkyFloor();
            unpackMapBlock(chunk, light, octant * blockSide, block);
            visit(block);
        });
    }
}

} // namespace terrane
