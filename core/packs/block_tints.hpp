#pragma once

#include "packs/pack_textures.hpp"
#include "voxel/models/model_source.hpp"

namespace terrane {

/// Returns the colours that the game gives grass and leaves in each biome, from a stack's colour maps.
BiomeTints biomeTintsOf(const PackTextures& textures);

/// Returns what multiplies a block's tinted faces. The game's code decides that, so a mod's block is judged by its
/// name.
BlockModel::Paint paintOf(std::string_view name, const Block::Properties& properties);

} // namespace terrane
