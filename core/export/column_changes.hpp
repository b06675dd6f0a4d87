#pragma once

#include "export/anvil_parts.hpp"

namespace terrane {

/// What the edits and the landscape have changed in one column of a save, within the export's box.
struct ColumnChanges {
    /// `untouched` is the export's generator without its landscape.
    ColumnChanges(const ExportJob& job, const Generator& untouched, ColumnPos position);

    /// It has only the voxels whose block or block entity differs, and their block entities.
    Slice blocks;
    /// Each is with its voxel in the world.
    using Entities = std::vector<std::pair<glm::ivec3, Attachment>>;
    Entities removed, added;
    /// By pillar, or empty if nothing is painted. An empty id stands for none.
    std::vector<std::string> biomes;
    /// The blocks that the save has here. It can take them back as they are, whatever its release is thought to have.
    std::set<Block> native;

    bool changesBlocks(const Box& part) const;
    bool changesBiomes(const Box& quarter) const;
    bool changesEntities(const Box& part) const;
};

} // namespace terrane
