#include "voxel/cube_planes.hpp"

#include <cstring>
#include <terrane/multiversion.hpp>

namespace terrane {
namespace {

constexpr std::size_t cubeEdge = 16;

/// A row of cells along x.
using CubeRow [[gnu::vector_size(2 * cubeEdge)]] = std::uint16_t;
using CubeRows = std::array<CubeRow, cubeEdge>;

template <std::size_t Step, std::uint16_t Mask>
void swapBitBlocks(CubeRows& rows)
{
#pragma GCC unroll 16
    for (std::size_t row = 0; row < cubeEdge; ++row)
        if ((row & Step) == 0) {
            const CubeRow differing = (rows[row] >> Step ^ rows[row + Step]) & Mask;
            rows[row] ^= differing << Step;
            rows[row + Step] ^= differing;
        }
}

/// Bit k of row y becomes bit y of row k.
void transposeBits(CubeRows& rows)
{
    swapBitBlocks<8, 0x00ff>(rows);
    swapBitBlocks<4, 0x0f0f>(rows);
    swapBitBlocks<2, 0x3333>(rows);
    swapBitBlocks<1, 0x5555>(rows);
}

/// Turns bit planes of indices into bit planes of `numbers[index]`, with one pass for each index.
void renumber(CubeRows& rows, std::span<const std::uint16_t> numbers)
{
    const CubeRows indices = rows;
    const int bits = std::bit_width(numbers.size() - 1);
    rows = {};
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        CubeRow matches = ~CubeRow{};
        for (int bit = 0; bit < bits; ++bit)
            matches &= (index >> bit & 1) != 0 ? indices[bit] : ~indices[bit];
        for (unsigned set = numbers[index]; set != 0; set &= set - 1)
            rows[std::countr_zero(set)] |= matches;
    }
}

TERRANE_MULTIVERSION void transposeCube(std::span<const std::uint16_t> numbers, const std::uint16_t* cells,
                                        glm::ivec3 corner, std::span<VoxelBits> planes)
{
    for (std::size_t z = 0; z < cubeEdge; ++z) {
        CubeRows rows;
        for (std::size_t y = 0; y < cubeEdge; ++y)
            std::memcpy(&rows[y], cells + cubeEdge * (z + cubeEdge * y), sizeof(CubeRow));
        transposeBits(rows);
        if (!numbers.empty())
            renumber(rows, numbers);
        for (std::size_t plane = 0; plane < planes.size(); ++plane) {
            std::uint32_t* const words = &planes[plane][pillarAt(corner.x, corner.z + static_cast<int>(z))];
            std::array<std::uint16_t, cubeEdge> row;
            std::memcpy(row.data(), &rows[plane], sizeof(row));
            for (std::size_t x = 0; x < cubeEdge; ++x)
                words[x] = (words[x] & ~(0xffffU << corner.y)) | std::uint32_t{row[x]} << corner.y;
        }
    }
}

TERRANE_MULTIVERSION std::uint16_t findHighest(std::span<const std::uint16_t> indices)
{
    std::uint16_t highest = 0;
    for (const std::uint16_t index : indices)
        highest = std::max(highest, index);
    return highest;
}

} // namespace

std::uint16_t highestOf(std::span<const std::uint16_t> indices)
{
    return sdk::dispatch<findHighest>(indices);
}

void writeCubePlanes(std::span<const std::uint16_t> numbers, std::span<const std::uint16_t, 4096> indices,
                     glm::ivec3 corner, std::span<VoxelBits> planes)
{
    constexpr std::size_t maxPasses = 24; // past this, looking each cell up is cheaper
    if (numbers.size() <= maxPasses) {
        sdk::dispatch<transposeCube>(numbers, indices.data(), corner, planes);
        return;
    }
    std::array<std::uint16_t, 4096> cells;
    for (std::size_t cell = 0; cell < cells.size(); ++cell)
        cells[cell] = numbers[indices[cell]];
    sdk::dispatch<transposeCube>(std::span<const std::uint16_t>(), cells.data(), corner, planes);
}

} // namespace terrane
