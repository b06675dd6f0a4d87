#include "voxel/column.hpp"

#include <algorithm>

namespace terrane {

Column::Column(int firstChunk, std::vector<std::shared_ptr<const Section>> sections, const Tints& tints,
               std::vector<glm::vec3> entities, std::shared_ptr<const Cells<Colour>> cellTints)
    : firstChunk_(firstChunk),
      sections_(std::move(sections)),
      tints_(tints),
      cellTints_(std::move(cellTints)),
      entities_(std::move(entities))
{
    skyFloors_.fill(noSkyFloor);
    int open = chunkArea;
    for (int chunkY = lastChunk(); chunkY >= firstChunk_ && open > 0; --chunkY) {
        const Section& here = section(chunkY);
        if (here.isEmpty())
            continue;
        for (int pillar = 0; pillar < chunkArea; ++pillar) {
            const std::uint32_t shade = here.bits(Form::Opaque)[pillar] | here.bits(Form::Cutout)[pillar] |
                                        here.bits(Form::Water)[pillar] | here.bits(Form::Shaped)[pillar];
            if (shade != 0 && skyFloors_[pillar] == noSkyFloor) {
                skyFloors_[pillar] = static_cast<std::int16_t>(chunkY * chunkSide + std::bit_width(shade));
                --open;
            }
        }
    }
    lowestSkyFloor_ = std::ranges::min(skyFloors_);
    highestSkyFloor_ = std::ranges::max(skyFloors_);
}

} // namespace terrane
