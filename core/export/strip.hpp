#pragma once

#include "export/job.hpp"

namespace terrane {

/// One row of an export's columns, from west to east: as much as a writer of rows holds at a time.
class Strip {
public:
    static int countIn(const Box& box) { return box.chunks().size().z; }

    /// `row` counts from the north.
    Strip(const ExportJob& job, int row, const JobControl& control);

    /// Its part of the export's.
    const Box& box() const { return box_; }
    std::span<const Slice> slices() const { return slices_; }

    /// Gives each block a number, in an order that threads do not change. `numberOf` also gets its data version.
    void number(const std::function<std::uint32_t(Block, int)>& numberOf);
    /// Calls `visit(number)` for each voxel of a row, after `number`.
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
    /// By column, chunk and palette index.
    std::vector<std::vector<std::uint32_t>> numbers_;
};

} // namespace terrane
