#pragma once

#include "formats/nbt.hpp"
#include "import/model.hpp"
#include "voxel/chunk_builder.hpp"

#include <glm/gtc/type_precision.hpp>

namespace terrane {

/// Gathers what a reader finds, and keeps it within the limits. Failures throw Exception.
class ModelBuilder {
public:
    static constexpr std::int64_t maxCells = 1 << 30, maxSide = 65'535;
    /// These limit the chunks that are written to, and the chunks of their bounding box.
    static constexpr std::int64_t maxChunks = 1 << 16, maxChunksSpanned = 1 << 18;
    static constexpr std::size_t maxPaletteSize = 1 << 18;

    struct Kind {
        Block block;
        bool solid = false;
        /// Kinds with equal ids count as one state.
        std::uint32_t stateId = 0;

        /// A structure void becomes `Block::unwritten()`.
        static Kind of(std::string_view state);
        /// A state from before 1.13 gets today's name.
        static Kind of(std::string_view state, int dataVersion);
        Kind withStateId(std::uint32_t other) const { return {block, solid, other}; }
    };
    static std::vector<Kind> paletteOf(nbt::Tag states, int dataVersion);
    static void requireSize(glm::i64vec3 size);

    explicit ModelBuilder(JobControl job) : job_(std::move(job)) {}

    const JobControl& job() const { return job_; }
    /// `blocksVersion` is the data version of the blocks' names, or 0 for Terrane's own. Blocks from before 1.13 are
    /// completed by `applyLegacyParts`.
    void setFormat(std::string format, int dataVersion, int blocksVersion);
    void warn(std::string message) { model_.warnings.push_back(std::move(message)); }

    /// Fills a box with air. Call it before any `set`.
    void clear(const Box& box);
    /// Does nothing if the voxel already has a solid block.
    void set(glm::ivec3 voxel, const Kind& kind);
    /// `next()` gives the kind of each voxel of a cleared box, with x fastest and y slowest.
    void setAll(const Box& box, const auto& next)
    {
        for (int y = box.min.y; y <= box.max.y; ++y) {
            job_.report(1.0 * (y - box.min.y) / box.size().y);
            for (int z = box.min.z; z <= box.max.z; ++z)
                for (int x = box.min.x; x <= box.max.x; ++x)
                    if (const Kind kind = next(); kind.block != Block())
                        set({x, y, z}, kind);
        }
    }
    /// Works like `ChunkBuilder::fillCube`. Ignores `indices` if the palette has one entry.
    void setCube(glm::ivec3 corner, std::span<const Kind> palette, std::span<const std::uint16_t, 4096> indices);
    /// An attachment without a position is left out, with a warning.
    void attach(Attachment::Kind kind, std::optional<glm::dvec3> place, std::string payload, int dataVersion);

    Model finish() &&;

private:
    struct Part {
        ChunkBuilder blocks{Chunk(Block::unwritten())};
        VoxelBits taken{};
    };
    struct Attached {
        glm::ivec3 voxel;
        Attachment attachment;
    };
    using Key = std::tuple<int, int, int>;

    Part& partAt(ChunkPos at);
    void count(const Kind& kind);
    /// Returns the box around the blocks and the remaining attachments.
    Box dropStrayAttachments();

    JobControl job_;
    Model model_;
    int blocksVersion_ = 0;
    std::map<Key, Part> parts_;
    std::optional<Box> spanned_;
    /// Caches lookups along a row, which is the order in which files are read.
    std::array<std::pair<ChunkPos, Part*>, 64> recent_{};
    std::vector<bool> seenStates_;
    std::vector<Attached> attached_;
    std::int64_t misplaced_ = 0;
};

} // namespace terrane
