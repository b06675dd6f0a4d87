#pragma once

#include "formats/states.hpp"
#include "voxel/block_look.hpp"

namespace terrane {

/// What a block is written as in one version of Minecraft.
struct ConvertedBlock {
    /// `from` is the block's data version. With `isReleaseFixed`, the advice never suggests a later release.
    ConvertedBlock(Block block, int from, int to, const BlockLooks& looks, bool isReleaseFixed);

    StateText state;
    /// Holds the id of the block's block entity, or "" if it has none.
    std::string blockEntity;

    /// The arguments for `ExportJob::warn`. The kind is empty if there is nothing to report.
    struct Note {
        std::string kind, name, advice;
    };
    Note note;
};

/// Returns the oldest data version that loses no more of a block than any other. A colour needs only its stand-in among
/// the blocks of `release`.
int versionNeededBy(Block block, int from, int release, const BlockLooks& looks);

} // namespace terrane
