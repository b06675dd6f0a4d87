#include "world/block_masks.hpp"

#include <algorithm>

namespace terrane {

std::uint64_t BlockMasks::digestAt(ColumnPos column, LayerId layer)
{
    if (generator_ == nullptr || lastAsked_ == std::pair(column, layer))
        return lastDigest_;
    const Landscape& landscape = generator_->landscape();
    const auto found = std::ranges::find(landscape.layers(), layer, &Landscape::Layer::id);
    lastAsked_ = {column, layer};
    lastDigest_ = 0;
    if (found == landscape.layers().end() || !found->masksBlocks())
        return 0;
    LandReader land = generator_->land().reader(1);
    Sites sites(land, TileRequest{column}.lattice().places());
    std::vector<bool> shown = sites.chosenBy(landscape.weights(found->mask(), layer, sites));
    if (std::ranges::contains(shown, false)) {
        lastDigest_ = std::hash<std::vector<bool>>()(shown) | 1;
        shown_.emplace(lastDigest_, std::move(shown));
    }
    return lastDigest_;
}

void BlockMasks::restrict(VoxelBits& voxels, std::uint64_t digest) const
{
    if (digest == 0)
        return;
    const std::vector<bool>& shown = shown_.at(digest);
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        if (!shown[pillar])
            voxels[pillar] = 0;
}

} // namespace terrane
