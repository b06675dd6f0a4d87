#pragma once

#include "edit/edit.hpp"

namespace terrane {

struct AnchorOptions {
    /// Levels the ground around the piece to the height under its centre.
    bool padded = false;
    /// Includes the box's generated land and air.
    bool withLand = false;
};

/// Makes a piece of the edits in a box. Each visible layer gets its own piece, and they move together.
Result<Change> anchorBox(const EditContext& context, const Box& box, AnchorOptions options,
                         std::string_view layerName = {});

/// Makes a piece of each group of a layer's fixed voxels that is connected as seen from above.
Result<Change> anchorLayer(const EditContext& context, std::string_view layerName, bool padded);

/// Releasing turns pieces into fixed voxels where they are now. A box releases the visible pieces that it touches.
Result<Change> releaseBox(const EditContext& context, const Box& box);
Result<Change> releaseLayer(const EditContext& context, std::string_view layerName);

/// Stores new pieces, whose chunks are already written, and records the ground height under each.
void anchorToGround(Action& action, const Generator& generator, std::vector<Piece> pieces);

} // namespace terrane
