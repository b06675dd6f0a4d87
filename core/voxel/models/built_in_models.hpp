#pragma once

#include "voxel/block_shape.hpp"
#include "voxel/models/block_model.hpp"
#include "voxel/models/built_in_textures.hpp"

namespace terrane {

/// Makes models from looks, with Terrane's own textures. One thread at a time may use it.
class BuiltInModels {
public:
    explicit BuiltInModels(Atlas& atlas) : atlas_(atlas) {}

    /// The block refines its look's pattern, as a log's axis does. Pass air for a look that a generator declared.
    const BlockModel& of(const BlockLook& look, Block block);

private:
    struct Design {
        Form form;
        /// The index is an axis.
        std::array<Pattern, 3> patterns;
        const BlockShape* shape;
        Colour petals;
        bool isUpperHalf;

        auto operator<=>(const Design&) const = default;
    };

    const Texture& textureOf(Pattern pattern, Colour petals = 0);
    BlockModel make(const Design& design);
    BlockModel::Faces facesOf(const BlockShape::Parts& parts, const Design& design);

    Atlas& atlas_;
    std::map<std::pair<Pattern, Colour>, const Texture*> textures_;
    std::map<Design, BlockModel> models_;
};

} // namespace terrane
