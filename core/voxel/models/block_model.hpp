#pragma once

#include "voxel/models/atlas.hpp"

namespace terrane {

/// Says where a tinted block's tint comes from: its generator, or one of a resource pack's colour maps.
enum class TintKind : std::uint8_t { Generated, Grass, Foliage, DryFoliage };
inline constexpr int tintKindCount = 4;

/// How a block state is drawn. It is immutable, and lives as long as its `BlockModels`.
struct BlockModel {
    using Faces = std::vector<const Atlas::LooseFace*>;

    /// Replaces a block's own colour and tint, for a model from a resource pack.
    struct Paint {
        Colour colour = 0xffffff;
        std::optional<TintKind> tint{};

        bool operator==(const Paint&) const = default;
    };

    Form form = Form::Empty;
    /// Holds the material of each side of a whole cube, or else nulls.
    std::array<const Atlas::NumberedMaterial*, cubeFaceCount> sides{};
    /// Each voxel shows one of these lists, besides any cube. There may be none.
    std::vector<Faces> choices{};
    /// If true, a choice's number has a bit for each neighbour that the block joins: north, east, south and west.
    /// Otherwise it is random.
    bool choosesByJoins = false;
    /// Has a bit for each side on which a neighbour with the same model hides the faces.
    std::uint8_t hidesItself = 0;
    std::optional<Paint> paint{};
    /// The far view and the map use these colours.
    MeanColour top{}, side{};

    TintKind tintKind() const { return paint ? paint->tint.value_or(TintKind::Generated) : TintKind::Generated; }
    /// Works out `hidesItself` and the mean colours from the faces.
    void summarise();
};

} // namespace terrane
