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

using Lattice = std::array<float, latticeArea * slabLevels>;
using Hollows = std::array<std::uint32_t, Tile::area>;

void widen(const Lattice& lattice, int level, Tile::Field& field)
{
    std::array<std::array<float, Tile::side>, latticeSide> rows;
    for (int row = 0; row < latticeSide; ++row) {
        const float* samples = &lattice[level * latticeArea + row * latticeSide];
        for (int left = 0; left < latticeSide - 1; ++left)
            for (int part = 0; part < cell; ++part)
                rows[row][left * cell + part] = mix(samples[left], samples[left + 1], static_cast<float>(part) / cell);
    }
    for (int j = 0; j < Tile::side; ++j)
        for (int i = 0; i < Tile::side; ++i)
            field[Tile::index(i, j)] =
                mix(rows[j / cell][i], rows[j / cell + 1][i], static_cast<float>(j % cell) / cell);
}

TERRANE_MULTIVERSION Hollows findHollows(const std::array<Lattice, 3>& lattices, int levels, int depthOfBottom)
{
    constexpr float tunnelRadius = 0.034f;
    Hollows hollows{};
    std::array<std::array<Tile::Field, 3>, 2> planes;
    for (int level = 0; level < levels; ++level) {
        auto& above = planes[level % 2];
        const auto& below = planes[1 - level % 2];
        for (int noise = 0; noise < 3; ++noise)
            widen(lattices[noise], level, above[noise]);
        if (level == 0)
            continue;
        // Caverns grow with depth.
        const float cavernLevel = mix(0.62f, 0.35f, ramp(0, 60, static_cast<float>(depthOfBottom - level * cell)));
        for (int at = 0; at < Tile::area; ++at) {
            std::uint32_t bits = 0;
            for (int part = 0; part < cell; ++part) {
                const auto value = [&](int noise) {
                    return mix(below[noise][at], above[noise][at], static_cast<float>(part) / cell);
                };
                const bool tunnel = value(0) * value(0) + value(1) * value(1) < tunnelRadius * tunnelRadius;
                bits |= (static_cast<std::uint32_t>(tunnel) | static_cast<std::uint32_t>(value(2) > cavernLevel))
                        << part;
            }
            hollows[at] |= bits << (level - 1) * cell;
        }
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

        const Hollows hollows = findHollows(lattices, levels, seaLevel_ - bottom);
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
