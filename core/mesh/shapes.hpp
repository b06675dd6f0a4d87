#pragma once

#include "light/light.hpp"
#include "mesh/quad.hpp"

namespace terrane {

/// Adds the quads of a chunk's blocks that are made of boxes.
void meshShapes(const Neighbourhood& around, int chunkY, const ChunkLight& light, std::vector<Quad>& solid,
                std::vector<Quad>& blended);

} // namespace terrane
