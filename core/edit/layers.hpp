#pragma once

#include "world/world.hpp"

namespace terrane {

/// The named layer, or with no name the top visible one. A hidden layer is refused: the edit would not show.
Result<LayerId> layerToWrite(const Layers& layers, std::string_view name);

/// The chosen layer, or for erasing every visible one.
std::vector<LayerId> layersToStamp(const Layers& layers, LayerId chosen, bool erases);

/// Adds it on top.
Result<Change> addLayer(World& world, std::string_view name);
Result<Change> showLayer(World& world, std::string_view name, bool visible);
Result<Change> renameLayer(World& world, std::string_view name, std::string_view newName);
/// `place` counts from 0 at the bottom.
Result<Change> moveLayer(World& world, std::string_view name, int place);
/// Into the layer beneath. Both must be visible, so that the world looks the same afterwards.
Result<Change> mergeLayerDown(World& world, std::string_view name, const JobControl& job = {});
/// With its voxels. The last layer stays.
Result<Change> deleteLayer(World& world, std::string_view name, const JobControl& job = {});

} // namespace terrane
