#pragma once

#include "export/job.hpp"

namespace terrane {

/// One west-to-east row of an export's columns. Row-based writers hold one strip at a time.
class Strip {
public:
    static int countIn(const Box& box) { return box.chunks().size().z; }

    /// `row` counts from the north.
    Strip(const ExportJob& job, int row, const JobControl& control);

    /// Returns the strip's part of the export's box.
    const Box& box() const { return box_; }
    std::span<const Slice> slices() const { return slices_; }

    /// Calls `numberOf(block, dataVersion)` for each palette entry, in a deterministic order.
    void assignNumbers(const std::function<std::uint32_t(Block, int)>& numberOf);
    /// Calls `visit(number)` for each voxel of a row. Call `assignNumbers` first.
    void forEachInRow(int y, int z, const auto& visit) const
    {
        for (std::size_t column = 0; column < slices_.size(); ++column) {
            const Slice& slice = slices_[column];
            const std::size_t patch = chunkOf(y) - slice.firstChunk;
            const Chunk& chunk = slice.patches[patch].blocks;
            const std::vector<std::uint32_t>& numbers = numbers_[column * slice.patches.size() + patch];
            const Box part = box_.within(slice.placeOf(patch));
            for (int x = part.min.x; x <= part.max.x; ++x)
                visit(numbers[chunk.indexAt(pillarAt(x, withinChunk(z)), withinChunk(y))]);
        }
    }

private:
    Box box_;
    std::vector<Slice> slices_;
    /// It is indexed by column and chunk, then by palette index.
    std::vector<std::vector<std::uint32_t>> numbers_;
};

} // namespace terrane
