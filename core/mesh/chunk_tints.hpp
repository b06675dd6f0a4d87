#pragma once

#include "voxel/column.hpp"
#include "voxel/models/block_models.hpp"

namespace terrane::meshing {

/// The tints of the chunk that is being meshed. A resource pack's tints follow the biomes, and are blended over five
/// by five pillars, as in the game.
class ChunkTints {
public:
    void prepare(const Neighbourhood& around, const Section& section);

    /// Holds a tint for each kind and pillar, but only for the kinds that the chunk uses.
    const std::array<Tints, tintKindCount>& byPillar() const { return byPillar_; }
    /// Two pillars' keys differ if any of their tints do.
    const Tints& keys() const { return keys_; }
    /// Also heeds biomes that vary with height.
    Colour at(TintKind kind, int pillar, int y) const
    {
        const Colour own = cells_ != nullptr ? cells_->at({pillar % chunkSide, y, pillar / chunkSide}) : 0;
        return own != 0 ? models_->tintOf(kind, own) : byPillar_[std::to_underlying(kind)][pillar];
    }

private:
    void blend(const Neighbourhood& around, TintKind kind);

    const BlockModels* models_ = nullptr;
    const Cells<Colour>* cells_ = nullptr;
    std::array<Tints, tintKindCount> byPillar_{};
    Tints keys_{};
};

} // namespace terrane::meshing
