#pragma once

#include "export/job.hpp"
#include "export/stand_ins.hpp"
#include "upgrade/conversion.hpp"

#include <shared_mutex>

namespace terrane {

/// Puts blocks, biomes and attachments as one version of Minecraft has them, and warns of what that changes. Any
/// thread.
class MinecraftTerms {
public:
    enum class Use : std::uint8_t { NewSave, CopyOfSave, Schematic };

    MinecraftTerms(ExportJob& job, Use use) : job_(job), use_(use) {}

    /// The data versions that a part of the world needs, or 0.
    struct Needs {
        int blocks = 0;
        /// The newest that they are labelled with. The game converts them best, so they are relabelled no further.
        int blockEntities = 0, entities = 0;

        int all() const { return std::max({blocks, blockEntities, entities}); }
    };
    Needs needsOf(const Slice& slice, const Box& part);
    /// Returns the data version that one block needs, or 0. `from` is its patch's.
    int versionOf(Block block, int from);

    /// `from` is a patch's data version. The result lives as long as this does.
    const WrittenBlock& written(Block block, int from, int to);
    /// Reports what `written` does to the blocks in a part of a slice, with their places.
    void warnAboutBlocks(const Slice& slice, const Box& part, int to);
    /// Returns an id that lives as long as the process.
    std::string_view biomeFor(std::string_view id, int to, glm::ivec3 place);

    /// A block entity or an entity, with its id.
    struct Placed {
        /// In the file. For an entity, it is the block that it hangs from or stands in.
        glm::ivec3 voxel;
        nbt::Value fields;

        /// Returns a block entity's payload with its place as `x`, `y` and `z`.
        std::string payloadWithPlace() &&;
    };
    /// Returns one for every block that needs it, and none for any other. They lack their places.
    std::vector<Placed> blockEntitiesIn(const Slice& slice, const Box& part, int to);
    /// In a save, an entity gets a new identity unless it is the one that was there. Nothing if its NBT is damaged.
    std::optional<Placed> entityFor(const Attachment& entity, glm::ivec3 voxel, int to, bool isOriginal = false);

private:
    glm::ivec3 origin() const { return use_ == Use::Schematic ? job_.box.min : glm::ivec3(); }

    std::optional<nbt::Value> converted(const Attachment& attachment, glm::ivec3 voxel, int to);
    std::optional<nbt::Value> blockEntityFor(const WrittenBlock& block, const Attachment* stored, glm::ivec3 voxel,
                                             int to);

    ExportJob& job_;
    Use use_;
    std::shared_mutex mutex_;
    std::map<std::tuple<Block, int, int>, WrittenBlock> written_;
    std::map<std::pair<Block, int>, int> versions_;
};

} // namespace terrane
