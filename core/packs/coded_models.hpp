#pragma once

#include "packs/pack_textures.hpp"
#include "voxel/block.hpp"

namespace terrane {

/// Returns the faces of a block that the game draws by code in place of a model file, such as a chest, a bed, a sign or
/// a head. They are empty for any other block. The name has no namespace. Throws if a texture is missing or broken.
ModelPart codedModelOf(std::string_view name, const Block::Properties& properties, PackTextures& textures);

} // namespace terrane
