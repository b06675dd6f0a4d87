#pragma once

// These work on a world's layers within an action. Failures throw Exception.

#include "edit/edit.hpp"

namespace terrane {

/// Returns the named layer's position in the list.
std::ptrdiff_t indexOfLayer(const Layers& layers, std::string_view name);
/// Returns the named layer, which must be visible and of that kind, or with no name the top visible one of
/// `kind`.
Result<LayerId> layerToWrite(const Layers& layers, std::string_view name, const LayerKind& kind = voxelLayers);
/// Returns the name trimmed, if it is valid and no layer has it.
std::string unusedLayerName(const Layers& layers, std::string_view name);
/// Adds a layer above the others of its kind, or else where that kind acts, with a default name if none is given.
Layers withNewLayer(Layers layers, std::optional<std::string_view> name, const LayerKind& kind);

/// Moves what one layer stores into another of its kind. Throws unless the world would look the same afterwards.
void mergeContent(Action& action, const EditContext& context, const Layer& upper, const Layer& lower);
void copyContent(Action& action, LayerId from, LayerId to, const JobControl& job);
void deleteContent(Action& action, LayerId layer, const JobControl& job);

} // namespace terrane
