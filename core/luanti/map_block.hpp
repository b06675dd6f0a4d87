#pragma once

#include "light/light.hpp"
#include "luanti/node_map.hpp"
#include "world/slice.hpp"

namespace terrane {

/// Converts a z to Luanti's, or back. It works for voxels, for map blocks and for chunks.
constexpr int mirroredZ(int z)
{
    return -1 - z;
}

/// Luanti's cube of 16 nodes a side, lit. Its arrays run along x, then y, then Luanti's z.
struct MapBlock {
    static constexpr int side = 16;
    static constexpr int volume = side * side * side;

    /// The position counts map blocks, with Luanti's z.
    glm::ivec3 position{};
    /// Entries need not be used, and several may have one name.
    std::span<const MappedNode* const> palette{};
    alignas(64) std::array<std::uint16_t, volume> indices{};
    /// The low four bits are the light by day, and the high four by night.
    alignas(64) std::array<std::uint8_t, volume> light{};
    /// Whether nothing in it sees the sky.
    bool isUnderground = false;
    /// If this is true, all of `indices` are equal, and so is all of `light`.
    bool isUniform = false;
};

/// Returns a slice as a column that is lit as its nodes are in Luanti. It is good for nothing but `forEachMapBlock`.
Column columnOfNodes(const Slice& slice, const NodeMap& nodes);

/// Calls `visit` for the map blocks of the central column, at `position`, that touch a box in Terrane's coordinates.
void forEachMapBlock(const Neighbourhood& around, ColumnPos position, const Box& box, const NodeMap& nodes,
                     const std::function<void(const MapBlock&)>& visit);

} // namespace terrane
