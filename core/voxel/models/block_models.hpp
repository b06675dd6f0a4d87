#pragma once

#include "voxel/models/built_in_models.hpp"
#include "voxel/models/model_assembler.hpp"

#include <shared_mutex>
#include <utility>

namespace terrane {

/// Gives every block its model: from a source, such as a stack of resource packs, or else the built-in one. Each is
/// made when it is first needed, which may read files. All functions are thread-safe.
class BlockModels {
public:
    /// Says why a block has fallen back to its built-in look.
    struct Problem {
        std::string_view block;
        /// Its code is `Unsupported` if no file is at fault.
        Error cause;

        std::string text() const;
    };

    BlockModels();
    /// The source must keep its textures in that atlas. `onProblem` is called on any thread, and must not call back.
    BlockModels(std::shared_ptr<Atlas> atlas, std::unique_ptr<ModelSource> source,
                std::function<void()> onProblem = {});

    static const std::shared_ptr<const BlockModels>& builtIn();

    /// Returns a block's look as it is drawn, with its model. `own` is its look without any pack, and
    /// `isDeclared` says that this is not the built-in one.
    BlockLook drawn(Block block, const BlockLook& own, bool isDeclared) const;
    const Atlas::NumberedMaterial& water() const { return *water_; }
    const std::shared_ptr<Atlas>& atlas() const { return atlas_; }
    bool hasSource() const { return source_ != nullptr; }
    /// Takes a tint whose top byte is its biome's index in `vanillaBiomes`.
    Colour tintOf(TintKind kind, Colour tint) const
    {
        return kind == TintKind::Generated ? tint : tints_[std::to_underlying(kind)][tint >> 24];
    }
    /// Returns one problem for each block that has had any so far.
    std::vector<Problem> problems() const;

private:
    /// Returns null if the block has no model from the source.
    const BlockModel* make(Block block, const BlockLook& own) const;
    /// Gives the plainest model if the atlas has no room for another.
    const BlockModel* makeBuiltIn(Block block, const BlockLook& own) const;

    struct Known {
        /// It is empty until the source has been asked, and null if that had no model.
        std::optional<const BlockModel*> sourced;
        const BlockModel* builtIn = nullptr;
    };

    const std::shared_ptr<Atlas> atlas_;
    const std::unique_ptr<ModelSource> source_;
    const std::function<void()> onProblem_;
    BiomeTints tints_{};

    /// It is held while a model is made. Looking up one that exists does not wait for it.
    mutable std::mutex making_;
    mutable BuiltInModels builtIn_;
    mutable ModelAssembler assembler_;
    const Atlas::NumberedMaterial* water_;

    mutable std::shared_mutex mutex_;
    /// The index is a block's number.
    mutable std::vector<Known> known_;
    mutable std::map<std::tuple<Form, int, Colour, const BlockShape*>, const BlockModel*> declared_;
    mutable std::map<std::string_view, Error> problems_;
};

} // namespace terrane
