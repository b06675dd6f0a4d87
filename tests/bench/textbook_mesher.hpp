#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

namespace terrane::testing {

/// The yardstick for meshing: a textbook greedy mesher with ambient occlusion, and no light or textures. It is compiled
/// for the machine that builds it, so that our flags do not slow it.
class TextbookMesher {
public:
    /// It meshes cubes of this many voxels a side. One more all round belongs to the neighbours.
    static constexpr int inner = 62;

    /// Stores `across` x `across` cubes of a scene, in which 0 is air.
    TextbookMesher(int (*scene)(glm::ivec3), int across);

    std::int64_t voxels() const { return std::ssize(cubes_) * inner * inner * inner; }
    /// Returns the number of quads.
    std::size_t meshAll();

private:
    std::vector<std::vector<std::uint8_t>> cubes_;
    std::vector<std::uint64_t> quads_;
};

} // namespace terrane::testing
