#pragma once

#include "voxel/models/block_model.hpp"

#include <boost/container/small_vector.hpp>
#include <boost/container_hash/hash.hpp>

namespace terrane {

/// A block's model as its files describe it. The parts live as long as their source.
struct ModelSketch {
    using Parts = boost::container::small_vector<const ModelPart*, 6>;

    /// The choices are equally likely, unless `choosesByJoins`, which is as in `BlockModel`.
    boost::container::small_vector<Parts, 1> choices{};
    bool choosesByJoins = false;
    BlockModel::Paint paint{};

    bool operator==(const ModelSketch&) const = default;
    friend std::size_t hash_value(const ModelSketch& sketch)
    {
        return boost::hash_value(std::tie(sketch.choices, sketch.paint.colour));
    }
};

/// Holds a colour for each kind of tint, and each index in `vanillaBiomes`.
using BiomeTints = std::array<std::array<Colour, 256>, tintKindCount>;

/// Gives models in place of the built-in ones. One thread at a time uses it.
class ModelSource {
public:
    ModelSource() = default;
    ModelSource(const ModelSource&) = delete;
    ModelSource& operator=(const ModelSource&) = delete;
    virtual ~ModelSource() = default;

    /// Returns nothing for a block that is meant to keep its built-in look. Throws if a part is broken or missing.
    virtual std::optional<ModelSketch> sketch(Block block, const BlockLook& builtIn) = 0;
    virtual BiomeTints biomeTints() = 0;
};

} // namespace terrane
