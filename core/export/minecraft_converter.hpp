#pragma once

#include "export/job.hpp"
#include "export/stand_ins.hpp"
#include "upgrade/conversion.hpp"

#include <shared_mutex>

namespace terrane {

/// Converts blocks, biomes and attachments to a version of Minecraft, and warns of losses. It is thread-safe.
class MinecraftConverter {
public:
    enum class Use : std::uint8_t { NewSave, CopyOfSave, Schematic };

    MinecraftConverter(ExportJob& job, Use use) : job_(job), use_(use) {}

    /// The data versions that a part of the world needs, or 0.
    struct Versions {
        int blocks = 0;
        /// These are the newest stored versions. The game converts best, so they are upgraded no further.
        int blockEntities = 0, entities = 0;

        int all() const { return std::max({blocks, blockEntities, entities}); }
    };
    Versions versionsNeeded(const Slice& slice, const Box& part);
    /// Returns the data version that one block needs, or 0. `from` is its patch's.
    int versionOf(Block block, int from);

    /// `from` is a patch's data version. The result lives as long as this does.
    const ConvertedBlock& convertBlock(Block block, int from, int to);
    /// Warns of what `convertBlock` changes in a part of a slice, with positions.
    void warnAboutBlocks(const Slice& slice, const Box& part, int to);
    /// Returns an id that lives as long as the process.
    std::string_view biomeFor(std::string_view id, int to, glm::ivec3 place);

    /// A block entity or an entity, with its id.
    struct Placed {
        /// The voxel is in the file's coordinates. An entity's is the block that it hangs from or stands in.
        glm::ivec3 voxel;
        nbt::Value fields;

        /// Returns a block entity's payload with its place as `x`, `y` and `z`.
        std::string payloadWithPlace() &&;
    };
    /// Returns a block entity for exactly the blocks that need one. Their NBT has no position.
    std::vector<Placed> blockEntitiesIn(const Slice& slice, const Box& part, int to);
    /// In a save, an entity gets a new UUID unless `isOriginal`. Returns nothing if its NBT is damaged.
    std::optional<Placed> entityFor(const Attachment& entity, glm::ivec3 voxel, int to, bool isOriginal = false);

private:
    glm::ivec3 origin() const { return use_ == Use::Schematic ? job_.box.min : glm::ivec3(); }

    std::optional<nbt::Value> convertAttachment(const Attachment& attachment, glm::ivec3 voxel, int to);
    std::optional<nbt::Value> blockEntityFor(const ConvertedBlock& block, const Attachment* stored, glm::ivec3 voxel,
                                             int to);

    ExportJob& job_;
    Use use_;
    std::shared_mutex mutex_;
    std::map<std::tuple<Block, int, int>, ConvertedBlock> blocks_;
    std::map<std::pair<Block, int>, int> versions_;
};

} // namespace terrane
