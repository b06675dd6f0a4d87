#pragma once

#include "chunk_reader.hpp"

namespace minecraft {

/// Holds a chunk's blocks as one array of pillars, for work that goes voxel by voxel.
class DenseChunk {
public:
    /// Makes a chunk of air.
    DenseChunk() = default;
    /// `chunk` must be the one that the reader has open.
    DenseChunk(const terrane::AnvilChunk& chunk, ChunkReader& reader);
    /// A chunk that is missing, hidden or damaged reads as air.
    static DenseChunk read(ChunkPlace place, ChunkReader& reader);

    int bottom() const { return bottom_; }
    /// Returns the blocks from the bottom up. x and z are within the chunk.
    std::span<const terrane::sdk::Block> pillar(int x, int z) const
    {
        return std::span(blocks_).subspan(static_cast<std::size_t>(x + terrane::cubeSide * z) * height_, height_);
    }
    terrane::sdk::Block at(glm::ivec3 local) const;

    /// Joins the fences, stairs and the like of a chunk from before 1.13, as the game's upgrade does. It opens the
    /// neighbouring chunks, which invalidates the reader's open chunk.
    void join(ChunkPlace place, ChunkReader& reader);

private:
    int bottom_ = 0;
    std::size_t height_ = 0;
    std::vector<terrane::sdk::Block> blocks_;
};

} // namespace minecraft
