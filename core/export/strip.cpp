#include "export/strip.hpp"

namespace terrane {

Strip::Strip(const ExportJob& job, int row, const JobControl& control)
    : box_(job.box), slices_(job.box.chunks().size().x)
{
    const int north = (job.box.chunks().min.z + row) * chunkSide;
    box_.min.z = std::max(box_.min.z, north);
    box_.max.z = std::min(box_.max.z, north + chunkSide - 1);
    forEachColumnIn(box_, control,
                    [&](std::size_t number, ColumnPos position) { slices_[number] = job.slice(position); });
}

void Strip::assignNumbers(const std::function<std::uint32_t(Block, int)>& numberOf)
{
    for (const Slice& slice : slices_)
        for (const Patch& patch : slice.patches) {
            std::vector<std::uint32_t>& numbers = numbers_.emplace_back();
            for (const Block block : patch.blocks.palette())
                numbers.push_back(numberOf(block, patch.dataVersion));
        }
}

} // namespace terrane
