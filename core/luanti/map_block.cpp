#include "luanti/map_block.hpp"

#include <terrane/multiversion.hpp>

#include <cstring>

namespace terrane {
namespace {

constexpr int blockSide = MapBlock::side;
/// One value for each x. Compilers do not find this vector by themselves, and it makes an export half as fast again.
using Row = std::uint16_t __attribute__((vector_size(2 * blockSide)));
/// One row for each y.
struct Sheet {
    Row rows[blockSide]{}; // NOLINT(modernize-avoid-c-arrays): A template argument would lose the attribute.
};

/// Sets one bit of each value in a sheet, from the lowest 16 bits of `wordAt(x)`.
void addPlane(Sheet& sheet, int plane, const auto& wordAt)
{
    std::array<std::uint16_t, blockSide> gathered{};
    for (int x = 0; x < blockSide; ++x)
        gathered[x] = static_cast<std::uint16_t>(wordAt(x));
    Row words;
    std::memcpy(&words, gathered.data(), sizeof(words));
    for (int y = 0; y < blockSide; ++y)
        sheet.rows[y] |= (words >> y & 1) << plane;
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
        std::memcpy(&block.indices[row * blockSide * blockSide], &indices, sizeof(indices));
        for (int y = 0; y < blockSide; ++y) {
            const Row levels = (sky.rows[y] > glow.rows[y] ? sky.rows[y] : glow.rows[y]) | glow.rows[y] << 4;
            const auto bytes = __builtin_convertvector(levels, std::uint8_t __attribute__((vector_size(blockSide))));
            std::memcpy(&block.light[(row * blockSide + y) * blockSide], &bytes, sizeof(bytes));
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
    MapBlock block;
    for (int y = chunkOf(box.min.y); y <= chunkOf(box.max.y); ++y) {
        const ChunkPos at(position.x, y, position.z);
        const Chunk& chunk = around.centre().section(y).chunk();
        const ChunkLight& light = Lighter::ofThisThread().light(around, y);
        std::vector<const MappedNode*> palette;
        for (const Block entry : chunk.palette())
            palette.push_back(&nodes.of(entry));
        block.palette = palette;
        const Box part = box.within(at);
        forEachIn({part.min / blockSide, part.max / blockSide}, [&](glm::ivec3 octant) {
            const glm::ivec3 place = 2 * at + octant;
            block.position = {place.x, place.y, mirroredZ(place.z)};
            block.isUnderground = (place.y + 1) * blockSide <= around.centre().lowestSkyFloor();
            sdk::dispatch<unpackMapBlock>(chunk, light, octant * blockSide, block);
            visit(block);
        });
    }
}

} // namespace terrane
