#pragma once

#include "export/job.hpp"
#include "formats/states.hpp"

namespace terrane {

/// Puts blocks and attachments as one version of Minecraft has them, and warns of what that changes. Any thread.
class MinecraftTerms {
public:
    /// In a save, leaves are made to last, and entities get new identities.
    MinecraftTerms(ExportJob& job, bool isForSave) : job_(job), isForSave_(isForSave) {}

    /// `from` is a patch's data version. The result lives as long as this does.
    const StateText& stateOf(Block block, int from, int to);

    struct Fields {
        std::string id;
        /// A compound's members, with its id and its place, and without its end.
        nbt::Writer members;
    };
    /// `voxel` is its place in the file. Nothing if its NBT is damaged.
    std::optional<Fields> fieldsOf(const Attachment& attachment, glm::ivec3 voxel, int to);

private:
    Block standInFor(Block block);

    ExportJob& job_;
    bool isForSave_;
    std::mutex mutex_;
    std::map<std::tuple<Block, int, int>, StateText> states_;
};

} // namespace terrane
