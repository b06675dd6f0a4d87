#pragma once

#include "mesh/face_masks.hpp"

namespace terrane::meshing {

/// Adds the quads of a chunk's plants, shaped blocks and other faces that are no sides of whole cubes.
void meshLooseFaces(const Neighbourhood& around, int chunkY, const ChunkLight& light, const FaceMasks& masks,
                    std::vector<Quad>& cutout, std::vector<Quad>& blended);

} // namespace terrane::meshing
