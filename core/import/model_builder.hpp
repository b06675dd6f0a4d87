#pragma once

#include "formats/nbt.hpp"
#include "import/model.hpp"
#include "voxel/chunk_builder.hpp"

#include <glm/gtc/type_precision.hpp>

namespace terrane {

/// Gathers what a reader finds, and keeps it within the limits. Failures throw Exception.
class ModelBuilder {
public:
    static constexpr std::int64_t maxCells = 1 << 30, longestSide = 65'535;
    /// Chunks that something is written in, and chunks of the box around it all.
    static constexpr std::int64_t maxChunks = 1 << 16, maxChunksSpanned = 1 << 18;
    static constexpr std::size_t largestPalette = 1 << 18;

    struct Kind {
        Block block;
        bool solid = false;
        /// Kinds with equal sorts count as one state.
        std::uint32_t sort = 0;

        /// A structure void leaves the world as it is.
        static Kind of(std::string_view state);
        /// A state from before 1.13 gets today's name.
        static Kind of(std::string_view state, int dataVersion);
        Kind sortedAs(std::uint32_t other) const { return {block, solid, other}; }
    };
    static std::vector<Kind> paletteOf(nbt::Tag states, int dataVersion);
    static void requireSize(glm::i64vec3 size);

    explicit ModelBuilder(JobControl job) : job_(std::move(job)) {}

    const JobControl& job() const { return job_; }
    /// The blocks are named for `blocksVersion`, or with 0 as Terrane's own are. Those from before 1.13 are completed
    /// from their block entities and their other halves.
    void describe(std::string format, int dataVersion, int blocksVersion);
    void warn(std::string message) { model_.warnings.push_back(std::move(message)); }

    /// Writes air. It comes before any `set`.
    void clear(const Box& box);
    /// The first solid block in a voxel stays.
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
    /// As `ChunkBuilder::fillCube`. With one kind, `indices` is not read.
    void setCube(glm::ivec3 corner, std::span<const Kind> palette, std::span<const std::uint16_t, 4096> indices);
    /// With no place, it is reported as left out.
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
    /// Gives the box that holds them and the blocks.
    Box settleAttachments();

    JobControl job_;
    Model model_;
    int blocksVersion_ = 0;
    std::map<Key, Part> parts_;
    std::optional<Box> spanned_;
    /// Along a row, which is how files are read.
    std::array<std::pair<ChunkPos, Part*>, 64> recent_{};
    std::vector<bool> sorts_;
    std::vector<Attached> attached_;
    std::int64_t misplaced_ = 0;
};

} // namespace terrane
