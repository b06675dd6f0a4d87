#pragma once

#include "voxel/column.hpp"

#include <algorithm>

namespace terrane {

/// One bit for each voxel of a chunk and of a margin around it: a word for each pillar, in rows along x.
template <int Margin>
struct BitVolume {
    static constexpr int margin = Margin;
    static constexpr int side = chunkSide + 2 * Margin;
    static constexpr int area = side * side;
    static constexpr std::uint64_t allBits = ~std::uint64_t{0} >> (64 - side);

    /// Coordinates are the chunk's own, so they start at -Margin.
    static constexpr int wordOf(int x, int z) { return (x + Margin) + side * (z + Margin); }
    bool test(glm::ivec3 local) const { return (words[wordOf(local.x, local.z)] >> (local.y + Margin) & 1) != 0; }

    std::uint64_t& operator[](int word) { return words[word]; }
    std::uint64_t operator[](int word) const { return words[word]; }

    /// Calls `visit(column, firstWord, firstPillar, width, rows)` for the rectangle that each column covers.
    static void forEachColumnPart(const Neighbourhood& around, const auto& visit)
    {
        const auto visitRow = [&](int dz, int z, int rows) {
            const int row = withinChunk(z);
            visit(around.at(-1, dz), wordOf(-Margin, z), pillarAt(chunkSide - Margin, row),
                  std::integral_constant<int, Margin>(), rows);
            visit(around.at(0, dz), wordOf(0, z), pillarAt(0, row), std::integral_constant<int, chunkSide>(), rows);
            visit(around.at(1, dz), wordOf(chunkSide, z), pillarAt(0, row), std::integral_constant<int, Margin>(),
                  rows);
        };
        visitRow(-1, -Margin, Margin);
        visitRow(0, 0, chunkSide);
        visitRow(1, chunkSide, Margin);
    }

    /// Fills the volume from the 27 sections around a chunk. `pick` gives a section's bits.
    void gather(const Neighbourhood& around, int chunkY, const auto& pick)
    {
        forEachColumnPart(around, [&](const Column& column, int word, int pillar, auto width, int rows) {
            const std::uint32_t* below = pick(column.section(chunkY - 1)).data() + pillar;
            const std::uint32_t* level = pick(column.section(chunkY)).data() + pillar;
            const std::uint32_t* above = pick(column.section(chunkY + 1)).data() + pillar;
            for (int row = 0; row < rows; ++row)
                for (int x = 0; x < width; ++x) {
                    const int from = pillarAt(x, row);
                    words[word + side * row + x] =
                        (std::uint64_t{below[from]} >> (chunkSide - Margin) | std::uint64_t{level[from]} << Margin |
                         std::uint64_t{above[from]} << (chunkSide + Margin)) &
                        allBits;
                }
        });
    }

    void gather(const Neighbourhood& around, int chunkY, Form form)
    {
        gather(around, chunkY, [form](const Section& section) -> const VoxelBits& { return section.bits(form); });
    }

    alignas(64) std::array<std::uint64_t, area> words;
};

/// A chunk and the voxels that touch it.
using PaddedBits = BitVolume<1>;

} // namespace terrane
