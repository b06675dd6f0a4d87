#include "generate/surface_finder.hpp"

#include <algorithm>

namespace terrane {

SurfaceFinder::SurfaceFinder(const Tile& tile, const BlockLooks& looks)
{
    for (int at = static_cast<int>(tile.chunks.size()) - 1; at >= 0; --at) {
        const Chunk& chunk = tile.chunks[at];
        std::vector<std::uint32_t> ground;
        std::vector<std::uint32_t> water;
        std::vector<std::uint32_t> leaves;
        for (std::uint32_t index = 0; index < chunk.palette().size(); ++index) {
            const BlockLook look = looks.of(chunk.palette()[index]);
            if (look.form == Form::Water || (look.waterlogged && !look.hasBulk()))
                water.push_back(index);
            else if (look.hasBulk())
                (look.vegetation ? leaves : ground).push_back(index);
        }
        if (ground.empty() && water.empty() && leaves.empty())
            continue;
        layers_.emplace_back(&chunk, (tile.firstChunk + at) * chunkSide, chunk.select(ground), chunk.select(water),
                             chunk.select(leaves));
        if (ground.size() == chunk.palette().size())
            break;
    }
}

void SurfaceFinder::derive(int pillar, Surface& surface) const
{
    surface.ground = surface.water = std::nullopt;
    std::optional<int> treetop;
    for (const Layer& layer : layers_) {
        const int groundBits = std::bit_width(layer.ground[pillar]);
        if (const int bits = std::bit_width(layer.water[pillar]); !surface.water && bits > groundBits)
            surface.water = layer.bottom + bits - 1;
        if (const int bits = std::bit_width(layer.leaves[pillar]); !treetop && bits > groundBits) {
            treetop = layer.bottom + bits - 1;
            surface.canopy = layer.chunk->palette()[layer.chunk->indexAt(pillar, bits - 1)];
        }
        if (groundBits > 0) {
            surface.ground = layer.bottom + groundBits - 1;
            break;
        }
    }
    if (treetop && surface.ground) {
        surface.canopyHeight = static_cast<std::uint16_t>(*treetop - *surface.ground);
        surface.canopyCover = 100;
    }
}

} // namespace terrane
