// What a game reads from a world. Each call uses one snapshot, and the world's threads. Failures throw Exception.
#pragma once

#include "runtime/indexed_mesh.hpp"
#include "runtime/open_world.hpp"
#include "runtime/unpack.hpp"

namespace terrane {

/// The numbers of a slice's blocks: a list for each patch, with an entry for each of its palette's.
using SliceIds = std::vector<std::vector<TerraneBlockId>>;
SliceIds idsOf(const Slice& slice, const BlockLooks& looks, NameTable& names);
void unpackBlocks(const Slice& slice, const SliceIds& ids, const BoxArray<TerraneBlockId>& out);

void readBlocks(OpenWorld& world, const BoxArray<TerraneBlockId>& out, const std::stop_token& stop);
void readLight(OpenWorld& world, const BoxArray<std::uint8_t>& out, const std::stop_token& stop);
/// The array's box is one block high.
void readGround(OpenWorld& world, const BoxArray<TerraneGround>& out, const std::stop_token& stop);
TerranePlace findSpawn(OpenWorld& world, const std::stop_token& stop);

struct OwnedEntities : TerraneEntities {
    std::vector<TerraneEntity> entities;
    std::deque<std::string> texts;
};
std::unique_ptr<OwnedEntities> readEntities(OpenWorld& world, const Box& box, const std::stop_token& stop);

struct OwnedFarRegion : TerraneFarRegion {
    std::vector<TerraneFarCell> ownCells;
    std::optional<IndexedMesh> ownMesh;
};
std::unique_ptr<OwnedFarRegion> readFarRegion(OpenWorld& world, RegionPos position, const std::stop_token& stop);

} // namespace terrane
