#pragma once

#include "light/light.hpp"
#include "mesh/quad.hpp"

#include <memory>

namespace terrane {

/// Returns false if a chunk is empty or buried, and so needs neither light nor a mesh.
bool mayHaveFaces(const Neighbourhood& around, int chunkY);

/// Turns a chunk into merged quads with corner occlusion and smooth light. Holds scratch space: keep one for each
/// thread.
class Mesher {
public:
    Mesher();
    ~Mesher();

    ChunkMesh mesh(const Neighbourhood& around, int chunkY, const ChunkLight& light);

    struct Scratch;

private:
    std::unique_ptr<Scratch> scratch_;
};

/// Lights and meshes a chunk with this thread's own scratch space. The mesh is empty if the chunk has no faces.
ChunkMesh lightAndMesh(const Neighbourhood& around, int chunkY);

} // namespace terrane
