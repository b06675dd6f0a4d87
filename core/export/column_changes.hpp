#pragma once

#include "export/anvil_parts.hpp"

namespace terrane {

/// What the edits and the landscape have changed in one column of a save, within the export's box.
struct ColumnChanges {
    /// `unshaped` is the export's generator without its landscape.
    ColumnChanges(const ExportJob& job, const Generator& unshaped, ColumnPos position);

    /// The column as it is generated.
    Slice before;
    /// Holds only the voxels whose block or block entity differs, and their block entities.
    Slice blocks;
    /// Pairs each entity with its voxel in the world.
    using Entities = std::vector<std::pair<glm::ivec3, Attachment>>;
    Entities removed, added;
    /// Holds each pillar's painted biome, or "" for none. The list is empty if nothing is painted.
    std::vector<std::string> biomes;
    /// The save already has these blocks here, so they need no conversion, whatever its release.
    std::set<Block> native;

    bool changesBlocks(const Box& part) const;
    bool changesBiomes(const Box& quarter) const;
    bool changesEntities(const Box& part) const;
};

} // namespace terrane
