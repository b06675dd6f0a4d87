#pragma once

#include "formats/states.hpp"
#include "voxel/block_look.hpp"

namespace terrane {

/// What a block is written as in one version of Minecraft.
struct WrittenBlock {
    /// `from` is the data version that the block is named for. `isLimitFixed` says that no later version can be chosen.
    WrittenBlock(Block block, int from, int to, const BlockLooks& looks, bool isLimitFixed);

    StateText state;
    /// The id of its block entity, if it has one.
    std::string blockEntity;

    /// For `ExportJob::warn`. The kind is empty if nothing was changed that a user should know of.
    struct Note {
        std::string kind, name, advice;
    };
    Note note;
};

/// Returns the oldest data version in which a block loses nothing that it need not. A colour needs only its stand-in
/// among the blocks of `release`.
int versionNeededBy(Block block, int from, int release, const BlockLooks& looks);

} // namespace terrane
