#include "datapack/carvers/chunk_carving.hpp"

#include <terrane/tile.hpp>

namespace terrane::worldgen {

ChunkCarving::ChunkCarving(const Carvers& carvers, const Router& router, const Blocks& blocks, TerrainTile& tile, int x,
                           int z, const Aquifer& aquifer, TileSurfacer& surfacer)
    : carvers_(carvers),
      router_(router),
      blocks_(blocks),
      tile_(tile),
      x_(x),
      z_(z),
      aquifer_(aquifer),
      surfacer_(surfacer),
      wordsInColumn_((tile.maxY() - tile.minY()) / 64 + 1),
      visited_(256 * static_cast<std::size_t>(wordsInColumn_))
{
}

void ChunkCarving::carve(const Carvers::Source& source)
{
    const int chunkX = x_ >> 4;
    const int chunkZ = z_ >> 4;
    if (std::abs(source.chunkX - chunkX) > Carvers::reach || std::abs(source.chunkZ - chunkZ) > Carvers::reach ||
        chunkX < source.west || chunkX > source.east || chunkZ < source.north || chunkZ > source.south)
        return;
    bool reachedFork = true;
    for (const Tunnel& tunnel : source.tunnels)
        if (!tunnel.isBranch)
            reachedFork = follow(tunnel);
        else if (reachedFork)
            follow(tunnel);
}

bool ChunkCarving::follow(const Tunnel& tunnel)
{
    const double margin = tunnel.thickness ? *tunnel.thickness + 2 + 16 : std::numeric_limits<double>::infinity();
    return std::ranges::all_of(tunnel.bubbles, [&](const Tunnel::Bubble& bubble) {
        const double dx = bubble.x - (x_ + 8);
        const double dz = bubble.z - (z_ + 8);
        if (dx * dx + dz * dz - bubble.remaining * bubble.remaining > margin * margin)
            return false;
        if (std::max(std::abs(dx), std::abs(dz)) < 8 + bubble.radius)
            hollow(tunnel, bubble);
        return true;
    });
}

void ChunkCarving::hollow(const Tunnel& tunnel, const Tunnel::Bubble& bubble)
{
    constexpr int sparedLayers = 7;
    const Levels& levels = router_.levels;
    const int lowest = std::max(sdk::floorToInt(bubble.y - bubble.halfHeight), levels.minY + 2);
    const int highest =
        std::min({sdk::floorToInt(bubble.y + bubble.halfHeight) + 1, levels.maxY() - sparedLayers, tile_.maxY()});
    const int lastX = std::min(sdk::floorToInt(bubble.x + bubble.radius), x_ + 15);
    const int lastZ = std::min(sdk::floorToInt(bubble.z + bubble.radius), z_ + 15);
    for (int x = std::max(sdk::floorToInt(bubble.x - bubble.radius), x_); x <= lastX; ++x) {
        const double dx = (x + 0.5 - bubble.x) / bubble.radius;
        for (int z = std::max(sdk::floorToInt(bubble.z - bubble.radius), z_); z <= lastZ; ++z) {
            const double dz = (z + 0.5 - bubble.z) / bubble.radius;
            if (dx * dx + dz * dz >= 1)
                continue;
            std::uint64_t* visited = &visited_[(x - x_ + 16 * (z - z_)) * static_cast<std::size_t>(wordsInColumn_)];
            bool hasMetTurf = false;
            for (int y = highest; y >= lowest; --y) {
                const auto layer = static_cast<unsigned>(y - tile_.minY());
                if ((visited[layer / 64] >> layer % 64 & 1) != 0)
                    continue;
                const double dy = (y - 0.5 - bubble.y) / bubble.halfHeight;
                if (tunnel.narrowness.empty()
                        ? dy <= tunnel.floor || dx * dx + dy * dy + dz * dz >= 1
                        : (dx * dx + dz * dz) * tunnel.narrowness[y - levels.minY - 1] + dy * dy / 6 >= 1)
                    continue;
                visited[layer / 64] |= std::uint64_t{1} << layer % 64;
                open(*tunnel.carver, x - tile_.x(), z - tile_.z(), y, hasMetTurf);
            }
        }
    }
}

void ChunkCarving::open(const Carver& carver, int i, int j, int y, bool& hasMetTurf)
{
    BlockId* block = &tile_.column(i, j)[y - tile_.minY()];
    hasMetTurf |= *block == carvers_.grass || *block == carvers_.mycelium;
    if (*block == air || !carver.replaces(*block))
        return;
    BlockId filling = router_.lava;
    if (y > carver.lavaLevel())
        filling = carver.isForNether() ? carvers_.caveAir : aquifer_.at(tile_.x() + i, y, tile_.z() + j, 0);
    if (filling == Aquifer::barrier)
        return;
    *block = filling;
    if (y >= tile_.grounds[i + TerrainTile::side * j])
        tile_.measure(i, j, tile_.tops[i + TerrainTile::side * j], blocks_);
    if (hasMetTurf && block[-1] == carvers_.dirt && !carver.isForNether()) {
        surfacer_.coverBared(i, j, y - 1, !blocks_.isAir(filling));
        tile_.measure(i, j, tile_.tops[i + TerrainTile::side * j], blocks_);
    }
}

} // namespace terrane::worldgen
