#pragma once

#include "formats/block_registry.hpp"
#include "packs/model_files.hpp"
#include "voxel/models/model_source.hpp"

#include <boost/unordered/unordered_node_map.hpp>

namespace terrane {

/// Sketches blocks from a stack of packs.
class PackModels : public ModelSource {
public:
    static constexpr std::size_t maxFacesOfState = 16'384;

    /// The atlas must outlive this object.
    PackModels(PackStack stack, Atlas& atlas) : stack_(std::move(stack)), textures_(stack_, atlas) {}

    std::optional<ModelSketch> sketch(Block block, const BlockLook& builtIn) override;
    BiomeTints biomeTints() override;

private:
    /// What all states of a block share.
    struct Kind {
        /// They are empty if no pack has the block.
        std::optional<BlockStates> states;
        /// It is null unless the block is Minecraft's.
        const BlockType* type = nullptr;
        Block::Properties defaults;
    };

    /// Throws if the block's file is broken.
    Kind& kindOf(std::string_view name);
    /// Returns the same block as the packs name it, which may differ between releases.
    Block renamed(Block block);
    ModelSketch sketchOf(Block block, const Block::Properties& properties, BlockStates& states,
                         const BlockLook& builtIn);
    /// Returns the parts of one of `count` choices.
    ModelSketch::Parts partsOf(const BlockStates::Selection& selected, int choice, int count);
    const ModelPart& codedPartOf(std::string_view name, const Block::Properties& properties);

    PackStack stack_;
    PackTextures textures_;
    ModelFiles models_{stack_, textures_};
    /// The names last as long as the process, as every block's do.
    boost::unordered_node_map<std::string_view, Result<Kind>> kinds_;
    boost::unordered_node_map<std::string, ModelPart> coded_;
};

} // namespace terrane
