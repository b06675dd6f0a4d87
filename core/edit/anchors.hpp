#pragma once

#include "edit/edit.hpp"

namespace terrane {

struct AnchorOptions {
    /// Levels the ground around the piece to the height under its centre.
    bool padded = false;
    /// Includes the box's generated land and air.
    bool withLand = false;
};

// These work within an action. Failures throw Exception.

/// Makes a piece of the edits in a box. Each visible layer gets its own piece, and they move together.
void makePieceOfBox(Action& action, const EditContext& context, const Box& box, AnchorOptions options, LayerId chosen);

/// Makes a piece of each group of a layer's fixed voxels that is connected as seen from above.
void makePiecesOfLayer(Action& action, const EditContext& context, LayerId layer, bool padded);

/// Releasing turns pieces into fixed voxels where they are now. A box releases the visible pieces that it touches.
void releasePiecesInBox(Action& action, const EditContext& context, const Box& box);
void releasePiecesOfLayer(Action& action, const EditContext& context, LayerId layer);

/// Returns the pieces of a layer that a box reaches into or stands on, earliest first.
std::vector<Piece> piecesTouching(const Generator& generator, const Box& bounds, LayerId layer);

/// Returns the piece or the layer that is to take all of an edit, or nothing if no box would tear it. A small addition
/// joins its piece, whose box grows to hold it. Any other stays fixed.
std::optional<ChunkOwner> keepWhole(Action& action, const Generator& generator, const Box& bounds, LayerId layer);

/// Returns the piece that an edit with an anchoring becomes, before its ground is recorded.
Piece pieceFor(const Box& bounds, Anchoring anchoring, const Generator& generator, PieceId id, LayerId layer);

/// Stores new pieces, whose chunks are already written, and records the ground height under each.
void anchorToGround(Action& action, const Generator& generator, std::vector<Piece> pieces);

} // namespace terrane
