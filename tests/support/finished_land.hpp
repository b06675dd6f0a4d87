#pragma once

#include "export/export.hpp"
#include "formats/block_registry.hpp"
#include "support/files.hpp"
#include "support/rasters.hpp"
#include "support/shaped_world.hpp"

namespace terrane::testing {

/// Reads a generator's finished blocks by their places in the world.
class FinishedLand {
public:
    explicit FinishedLand(std::shared_ptr<const Generator> generator) : generator_(std::move(generator)) {}

    Block at(glm::ivec3 voxel)
    {
        return generator_->recipe().height.bounds().contains(voxel)
                   ? tileAt({voxel.x, voxel.z}).at({withinChunk(voxel.x), voxel.y, withinChunk(voxel.z)})
                   : Block();
    }
    std::string_view nameAt(glm::ivec3 voxel) { return vanillaName(at(voxel).name()); }
    BlockLook lookAt(glm::ivec3 voxel) { return generator_->looks().of(at(voxel)); }
    const Surface& surface(glm::ivec2 place)
    {
        return tileAt(place).surfaces[pillarAt(withinChunk(place.x), withinChunk(place.y))];
    }
    int ground(glm::ivec2 place) { return present(surface(place).ground); }
    std::string_view topAt(glm::ivec2 place) { return nameAt({place.x, ground(place), place.y}); }

private:
    const Tile& tileAt(glm::ivec2 place)
    {
        const ColumnPos position{chunkOf(place.x), chunkOf(place.y)};
        if (!tiles_.contains(position))
            tiles_.emplace(position, valueOrThrow(generator_->tile({position})));
        return tiles_.at(position);
    }

    std::shared_ptr<const Generator> generator_;
    std::map<ColumnPos, Tile> tiles_;
};

inline void forEachPlace(const Area& area, const auto& visit)
{
    for (int z = area.min.y; z <= area.max.y; ++z)
        for (int x = area.min.x; x <= area.max.x; ++x)
            visit(glm::ivec2(x, z));
}

/// Hashes the states of a tile's blocks, so the result is the same in every run.
inline std::uint64_t digestOfBlocks(const Tile& tile)
{
    std::uint64_t digest = 0;
    for (const Chunk& chunk : tile.chunks) {
        std::vector<std::uint64_t> states;
        for (const Block block : chunk.palette())
            states.push_back(
                std::ranges::fold_left(block.state(), std::uint64_t{7}, [](std::uint64_t sum, char letter) {
                    return sum * 131 + static_cast<unsigned char>(letter);
                }));
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            for (int y = 0; y < chunkSide; ++y)
                digest = digest * 1'000'003 + states[chunk.indexAt(pillar, y)];
    }
    return digest;
}

/// Writes a mast of five gold blocks under a plate of 5 x 5 diamond blocks, with an emerald block on one corner.
inline std::string writeMast(const std::filesystem::path& file)
{
    FlatWorld source;
    source.fill({{0, 64, 0}, {0, 68, 0}}, "gold_block");
    source.fill({{-2, 69, -2}, {2, 69, 2}}, "diamond_block");
    source.fill({{2, 70, 2}, {2, 70, 2}}, "emerald_block");
    valueOrThrow(exportWorld(*source.land(), source.world().reader(),
                             {file, valueOrThrow(exportFormatFor("", file)), Box{{-2, 64, -2}, {2, 70, 2}}}));
    return file.string();
}

inline std::string writeGrid(const std::filesystem::path& file, int width, int height,
                             const std::function<double(int, int)>& valueAt)
{
    save(file, asciiGridOf(width, height, valueAt));
    return file.string();
}

} // namespace terrane::testing
