#include "bench/textbook_mesher.hpp"

#include <algorithm>
#include <array>

namespace terrane::testing {
namespace {

constexpr int inner = TextbookMesher::inner;
constexpr std::ptrdiff_t side = inner + 2;
constexpr std::array<std::ptrdiff_t, 3> strides{side, side* side, 1};

using Faces = std::array<std::uint32_t, std::size_t{inner} * inner>;

/// Returns two bits for each corner of the face that looks into `air`.
unsigned occlusionAt(const std::uint8_t* air, std::ptrdiff_t du, std::ptrdiff_t dv)
{
    const auto corner = [&](std::ptrdiff_t u, std::ptrdiff_t v) {
        const unsigned one = air[u] != 0 ? 1 : 0;
        const unsigned other = air[v] != 0 ? 1 : 0;
        const unsigned diagonal = air[u + v] != 0 ? 1 : 0;
        return one != 0 && other != 0 ? 0U : 3 - one - other - diagonal;
    };
    return corner(-du, -dv) | corner(du, -dv) << 2 | corner(du, dv) << 4 | corner(-du, dv) << 6;
}

void findFaces(const std::uint8_t* voxels, unsigned axis, int slice, Faces& faces)
{
    const std::ptrdiff_t du = strides[(axis + 1) % 3];
    const std::ptrdiff_t dv = strides[(axis + 2) % 3];
    std::uint32_t* face = faces.data();
    for (int v = 1; v <= inner; ++v)
        for (int u = 1; u <= inner; ++u, ++face) {
            const std::uint8_t* back = voxels + slice * strides[axis] + u * du + v * dv;
            const std::uint8_t* front = back + strides[axis];
            if (*back != 0 && *front == 0 && slice > 0)
                *face = *back | occlusionAt(front, du, dv) << 8 | (2 * axis) << 16;
            else if (*back == 0 && *front != 0 && slice < inner)
                *face = *front | occlusionAt(back, du, dv) << 8 | (2 * axis + 1) << 16;
            else
                *face = 0;
        }
}

void mergeFaces(Faces& faces, int slice, std::vector<std::uint64_t>& quads)
{
    for (std::ptrdiff_t v = 0; v < inner; ++v)
        for (std::ptrdiff_t u = 0; u < inner; ++u) {
            std::uint32_t* first = &faces[v * inner + u];
            const std::uint32_t face = *first;
            if (face == 0)
                continue;
            std::ptrdiff_t width = 1;
            while (u + width < inner && first[width] == face)
                ++width;
            const auto rowMatches = [&](const std::uint32_t* row) {
                return std::all_of(row, row + width, [&](std::uint32_t other) { return other == face; });
            };
            std::ptrdiff_t height = 1;
            while (v + height < inner && rowMatches(first + height * inner))
                ++height;
            quads.push_back(std::uint64_t{face} << 32 | slice << 24 | u << 18 | v << 12 | width << 6 | height);
            for (std::ptrdiff_t row = 0; row < height; ++row)
                std::fill_n(first + row * inner, width, 0);
            u += width - 1;
        }
}

} // namespace

TextbookMesher::TextbookMesher(int (*scene)(glm::ivec3), int across)
{
    for (int at = 0; at < across * across; ++at) {
        std::vector<std::uint8_t>& cube = cubes_.emplace_back();
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x)
                for (int z = 0; z < side; ++z)
                    cube.push_back(
                        static_cast<std::uint8_t>(scene({x + inner * (at / across), y, z + inner * (at % across)})));
    }
}

std::size_t TextbookMesher::meshAll()
{
    quads_.clear();
    Faces faces;
    for (const std::vector<std::uint8_t>& cube : cubes_)
        for (unsigned axis = 0; axis < 3; ++axis)
            for (int slice = 0; slice <= inner; ++slice) {
                findFaces(cube.data(), axis, slice, faces);
                mergeFaces(faces, slice, quads_);
            }
    return quads_.size();
}

} // namespace terrane::testing
