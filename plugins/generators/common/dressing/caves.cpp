#include "caves.hpp"

#include <terrane/multiversion.hpp>

#include <algorithm>
#include <bit>
#include <ranges>

namespace common {
namespace {

using namespace terrane::sdk;

/// Noise is sampled this far apart and interpolated.
constexpr int cell = 4;
constexpr int latticeSide = Tile::side / cell + 1;
constexpr int latticeArea = latticeSide * latticeSide;
/// A slab is the 32 layers whose bits share a word.
constexpr int slabLevels = 32 / cell + 1;
constexpr int latticeVolume = latticeArea * slabLevels;

using Lattice = std::array<float, latticeVolume>;
using Hollows = std::array<std::uint32_t, Tile::area>;

constexpr float tunnelRadius = 0.034f;

/// Caverns grow with depth.
float cavernLevelAt(int depth)
{
    return mix(0.62f, 0.35f, ramp(0, 60, static_cast<float>(depth)));
}

/// Values within a cell lie between those at its corners, so these alone show most cells to be solid.
/// A cell's answer is at its first corner.
std::array<std::uint8_t, latticeVolume> cellsThatMayBeHollow(const std::array<Lattice, 3>& lattices, float cavernLevel)
{
    constexpr float rounding = 1e-4f;
    const auto sidesOf = [](float value) {
        return static_cast<int>(value < tunnelRadius + rounding) | static_cast<int>(value > -tunnelRadius - rounding)
                                                                       << 1;
    };
    std::array<std::uint8_t, latticeVolume + latticeArea + latticeSide + 1> corners{};
    for (int at = 0; at < latticeVolume; ++at)
        corners[at] = static_cast<std::uint8_t>(sidesOf(lattices[0][at]) | sidesOf(lattices[1][at]) << 2 |
                                                static_cast<int>(lattices[2][at] > cavernLevel - rounding) << 4);
    const auto faceAt = [&](int at) {
        return corners[at] | corners[at + 1] | corners[at + latticeSide] | corners[at + latticeSide + 1];
    };
    std::array<std::uint8_t, latticeVolume> cells;
    // A tunnel needs all of the four low bits, and a cavern the fifth.
    for (int at = 0; at < latticeVolume; ++at)
        cells[at] = static_cast<std::uint8_t>((faceAt(at) | faceAt(at + latticeArea)) >= 0b1111);
    return cells;
}

using CellFace = std::array<float, cell * cell>;

/// Interpolates over the level square whose first corner is `corner`.
CellFace faceAt(const float* corner)
{
    CellFace face;
#pragma GCC unroll 1 // GCC would unroll it instead of vectorising it.
    for (int at = 0; at < cell * cell; ++at) {
        const float across = static_cast<float>(at & (cell - 1)) / cell;
        face[at] = mix(mix(corner[0], corner[1], across), mix(corner[latticeSide], corner[latticeSide + 1], across),
                       static_cast<float>(at & -cell) / (cell * cell));
    }
    return face;
}

/// Returns `cell` bits for each of a cell's pillars.
std::array<std::uint32_t, cell * cell> hollowsOfCell(const std::array<Lattice, 3>& lattices, int corner,
                                                     float cavernLevel)
{
    std::array<CellFace, 3> below;
    std::array<CellFace, 3> above;
    for (int noise = 0; noise < 3; ++noise) {
        below[noise] = faceAt(&lattices[noise][corner]);
        above[noise] = faceAt(&lattices[noise][corner + latticeArea]);
    }
    std::array<std::uint32_t, cell * cell> pillars{};
#pragma GCC unroll 1
    for (int at = 0; at < cell * cell; ++at)
        for (int part = 0; part < cell; ++part) {
            const auto value = [&](int noise) {
                return mix(below[noise][at], above[noise][at], static_cast<float>(part) / cell);
            };
            const bool tunnel = value(0) * value(0) + value(1) * value(1) < tunnelRadius * tunnelRadius;
            pillars[at] |= (static_cast<std::uint32_t>(tunnel) | static_cast<std::uint32_t>(value(2) > cavernLevel))
                           << part;
        }
    return pillars;
}

TERRANE_MULTIVERSION Hollows findHollows(const std::array<Lattice, 3>& lattices, int levels, int depthOfBottom)
{
    const auto candidates = cellsThatMayBeHollow(lattices, cavernLevelAt(depthOfBottom));
    const std::span sampled = std::span(candidates).first((levels - 1) * latticeArea);
    Hollows hollows{};
    for (auto found = std::ranges::find(sampled, 1); found != sampled.end();
         found = std::find(found + 1, sampled.end(), 1)) {
        const auto corner = static_cast<int>(found - sampled.begin());
        const int level = corner / latticeArea;
        const int west = corner % latticeSide * cell;
        const int north = corner % latticeArea / latticeSide * cell;
        if (west == Tile::side || north == Tile::side)
            continue;
        const auto pillars = hollowsOfCell(lattices, corner, cavernLevelAt(depthOfBottom - (level + 1) * cell));
        for (int j = 0; j < cell; ++j)
            for (int i = 0; i < cell; ++i)
                hollows[Tile::index(west + i, north + j)] |= pillars[i + cell * j] << level * cell;
    }
    return hollows;
}

} // namespace

Caves::Caves(const Setup& setup, int seaLevel)
    : tunnelsA_(setup.noise("tunnels a", {.wavelength = 84})),
      tunnelsB_(setup.noise("tunnels b", {.wavelength = 84})),
      caverns_(setup.noise("caverns", {.wavelength = 80, .octaves = 2, .gain = 0.45f})),
      lava_(setup.block("lava")),
      seaLevel_(seaLevel),
      floor_(setup.minY() + 3),
      lavaLevel_(std::min(setup.minY() + 8, seaLevel - 60))
{
}

void Caves::carve(Tile& tile, const Tile::Heights& ceilings) const
{
    constexpr double squash = 1.7; // caves are wider than they are high

    const int top = std::ranges::max(ceilings);

    std::array<double, latticeArea> x{};
    std::array<double, latticeArea> z{};
    std::array<double, slabLevels> y{};
    for (int at = 0; at < std::ssize(x); ++at) {
        x[at] = tile.x(at % latticeSide * cell);
        z[at] = tile.z(at / latticeSide * cell);
    }

    std::array<Lattice, 3> lattices{};
    for (int bottom = floor_; bottom <= top; bottom += 32) {
        const int levels = std::min((top - bottom) / cell + 2, slabLevels);
        for (int level = 0; level < levels; ++level)
            y[level] = squash * (bottom + level * cell);
        for (const auto& [noise, lattice] : std::views::zip(std::array{&tunnelsA_, &tunnelsB_, &caverns_}, lattices))
            noise->sampleLevels(x, z, std::span(y).first(levels), std::span(lattice).first(levels * x.size()));

        const Hollows hollows = terrane::sdk::dispatch<findHollows>(lattices, levels, seaLevel_ - bottom);
        for (int at = 0; at < Tile::area; ++at)
            for (std::uint64_t bits = hollows[at]; bits != 0;) {
                const int low = bottom + std::countr_zero(bits);
                bits += bits & -bits; // clears the lowest run, and sets the bit above it
                const int high = std::min(bottom + std::countr_zero(bits) - 1, ceilings[at]);
                bits &= bits - 1;
                tile.fill(at % Tile::side, at / Tile::side, low, high, air);
                if (low <= lavaLevel_)
                    tile.fill(at % Tile::side, at / Tile::side, low, std::min(high, lavaLevel_), lava_);
            }
    }
}

} // namespace common
