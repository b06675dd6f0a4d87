#include "datapack/tile_writer.hpp"

namespace terrane::worldgen {
namespace {

constexpr int chunkSide = 16;

/// `places` has 0 for each block, and has that again afterwards.
void writeCube(const TerrainTile& from, int i, int j, int y, const HostNumbers& numbers,
               std::span<std::uint16_t> places, sdk::Tile& to)
{
    const int layers = std::min(from.maxY() + 1 - y, chunkSide);
    std::vector<BlockId> palette{air};
    std::array<std::uint16_t, 4096> indices;
    std::fill(indices.begin() + 256 * layers, indices.end(), 0);
    for (int column = 0; column < 256; ++column) {
        const BlockId* blocks = &from.column(i + column % chunkSide, j + column / chunkSide)[y - from.minY()];
        for (int layer = 0; layer < layers; ++layer) {
            std::uint16_t& place = places[blocks[layer]];
            if (place == 0) [[unlikely]] {
                palette.push_back(blocks[layer]);
                place = static_cast<std::uint16_t>(palette.size() - 1);
            }
            indices[column + 256 * layer] = place;
        }
    }
    std::vector<sdk::Block> translated;
    for (const BlockId block : palette) {
        places[block] = 0;
        translated.push_back(numbers.blocks[block]);
    }
    if (std::ranges::any_of(palette, [](BlockId block) { return block != air; }))
        to.writeCube(i, j, y, translated, indices.data());
}

} // namespace

void writeChunk(const TerrainTile& from, int i, int j, const HostNumbers& numbers, sdk::Tile& to)
{
    std::vector<std::uint16_t> places(numbers.blocks.size());
    for (int y = from.minY(); y <= std::min(from.maxY(), to.maxY()); y += chunkSide)
        if (y + chunkSide > to.minY())
            writeCube(from, i, j, y, numbers, places, to);

    const BiomeGrid& grid = from.biomes;
    for (int column = 0; column < chunkSide * chunkSide; ++column) {
        const int across = i + column % chunkSide;
        const int down = j + column / chunkSide;
        const int x = from.x() + across;
        const int z = from.z() + down;
        to.column(across, down).biome = numbers.biomes[grid.at(x, from.tops[sdk::Tile::index(across, down)], z)];
        if (across % 4 != 0 || down % 4 != 0)
            continue;
        for (int first = grid.firstY(), last = first; first < grid.firstY() + grid.layers(); first = ++last) {
            const BiomeId biome = grid.cell(x >> 2, first, z >> 2);
            while (last + 1 < grid.firstY() + grid.layers() && grid.cell(x >> 2, last + 1, z >> 2) == biome)
                ++last;
            to.fillBiome(across, down, 4 * first, 4 * last + 3, numbers.biomes[biome]);
        }
    }
}

void describeGround(const TerrainTile& carved, const TerrainTile& decorated, int i, int j, const Blocks& blocks,
                    sdk::Tile& to)
{
    for (int column = 0; column < chunkSide * chunkSide; ++column) {
        const int across = i + column % chunkSide;
        const int down = j + column / chunkSide;
        const int ground = carved.grounds[sdk::Tile::index(across, down)];
        const int top = carved.tops[sdk::Tile::index(across, down)];
        if (ground < to.minY() || top > to.maxY() ||
            blocks.matter(decorated.at(across, down, ground)) != Blocks::Matter::Solid)
            continue;
        const bool isWet = top > ground && blocks.state(carved.at(across, down, top)).name == "minecraft:water";
        const bool isFrozen = isWet && blocks.state(decorated.at(across, down, top)).name == "minecraft:ice";
        to.column(across, down).ground = isFrozen ? top : ground;
        to.column(across, down).water = isWet && !isFrozen ? top : TERRANE_NO_LEVEL;
    }
}

} // namespace terrane::worldgen
