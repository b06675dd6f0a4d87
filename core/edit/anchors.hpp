#pragma once

#include "edit/edit.hpp"

namespace terrane {

struct AnchorOptions {
    /// Levels the ground around it, at the height of that under its centre.
    bool padded = false;
    /// A box also takes its generated land and air.
    bool withLand = false;
};

/// Makes a piece of the edits in a box. Each visible layer gets its own, and they move as one.
Result<Change> anchorBox(const EditContext& context, const Box& box, AnchorOptions options,
                         std::string_view layerName = {});

/// Makes a piece of each group of a layer's fixed voxels that touches no other, as seen from above.
Result<Change> anchorLayer(const EditContext& context, std::string_view layerName, bool padded);

/// Fixes pieces where they now are: those of visible layers that touch a box, or those of one layer.
Result<Change> releaseBox(const EditContext& context, const Box& box);
Result<Change> releaseLayer(const EditContext& context, std::string_view layerName);

/// Stores new pieces, whose chunks are written, so that they stay where they are until their ground changes.
void tieToGround(Action& action, const Generator& generator, std::vector<Piece> pieces);

} // namespace terrane
