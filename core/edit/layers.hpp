#pragma once

#include "edit/edit.hpp"
#include "world/world.hpp"

namespace terrane {

/// Returns the named layer, or with no name the top visible one of `kind`. Fails for a hidden layer.
Result<LayerId> layerToWrite(const Layers& layers, std::string_view name, Layer::Kind kind = Layer::Kind::Voxels);

/// Adds a layer above the others of its kind, with a default name if none is given. Throws for an invalid or used name.
Layers withNewLayer(Layers layers, std::optional<std::string_view> name, Layer::Kind kind);
Result<Change> addLayer(World& world, std::optional<std::string_view> name, Layer::Kind kind = Layer::Kind::Voxels);
/// Only landscape layers have a strength.
Result<Change> setLayerStrength(World& world, std::string_view name, int percent);
Result<Change> showLayer(World& world, std::string_view name, bool visible);
Result<Change> renameLayer(World& world, std::string_view name, std::string_view newName);
/// `place` counts from 0 at the bottom.
Result<Change> moveLayer(World& world, std::string_view name, int place);
/// Fails unless the world would look the same afterwards.
Result<Change> mergeLayerDown(const EditContext& context, std::string_view name);
/// Deletes a layer and its content. Fails for the last voxel layer.
Result<Change> deleteLayer(World& world, std::string_view name, const JobControl& job = {});

} // namespace terrane
