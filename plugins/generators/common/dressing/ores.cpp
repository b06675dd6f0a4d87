#include "ores.hpp"

#include <algorithm>

namespace common {

using namespace terrane::sdk;

Ores::Ores(const Setup& setup, int seaLevel)
    : seed_(setup.seed("ores")),
      seaLevel_(seaLevel),
      minY_(setup.minY()),
      stone_(setup.block("stone")),
      deepslate_(setup.block("deepslate")),
      ores_{{{setup.block("coal_ore"), -60, 4096, 12},
             {setup.block("iron_ore"), -4096, 60, 8},
             {setup.block("copper_ore"), -60, 30, 6},
             {setup.block("gold_ore"), -4096, -40, 3},
             {setup.block("lapis_ore"), -100, -30, 2},
             {setup.block("redstone_ore"), -4096, -70, 4},
             {setup.block("diamond_ore"), -4096, -90, 2},
             {setup.block("emerald_ore"), 60, 4096, 2}}}
{
}

void Ores::scatter(Tile& tile, const Tile::Heights& grounds) const
{
    const int top = std::ranges::max(grounds);
    for (int bottom = minY_; bottom < top; bottom += 32) {
        Random random(seed_, tile.x(0), tile.z(0), bottom);
        for (const Ore& ore : ores_)
            if (bottom + 31 - seaLevel_ >= ore.lowest && bottom - seaLevel_ <= ore.highest)
                for (int vein = 0; vein < ore.veins; ++vein)
                    drawVein(tile, grounds, ore, bottom, random);
    }
}

/// A vein is two by two columns of ragged height. It lies inside the tile, so no border cuts it.
void Ores::drawVein(Tile& tile, const Tile::Heights& grounds, const Ore& ore, int bottom, Random& random) const
{
    const int i = random.between(0, Tile::side - 2);
    const int j = random.between(0, Tile::side - 2);
    const int y = bottom + random.between(0, 31);
    std::uint64_t ragged = random.bits();
    if (y - seaLevel_ < ore.lowest || y - seaLevel_ > ore.highest)
        return;
    const Block rock = y > seaLevel_ - Ground::deepslateDepth ? stone_ : deepslate_;
    for (int corner = 0; corner < 4; ++corner, ragged >>= 2) {
        const int atI = i + corner % 2;
        const int atJ = j + corner / 2;
        const int high = std::min(y + static_cast<int>(ragged >> 1 & 1), grounds[Tile::index(atI, atJ)] - 4);
        tile.replace(atI, atJ, y - static_cast<int>(ragged & 1), high, rock, ore.block);
    }
}

} // namespace common
