#pragma once

#include "edit/edit.hpp"
#include "world/world.hpp"

namespace terrane {

/// The named layer, or with no name the top visible one of that kind. A hidden layer is refused: the edit would not
/// show.
Result<LayerId> layerToWrite(const Layers& layers, std::string_view name, Layer::Kind kind = Layer::Kind::Voxels);

/// Those layers and a new one, on top of the others of its kind. With no name, it gets one. Aborts if the name is
/// unfit.
Layers withNewLayer(Layers layers, std::optional<std::string_view> name, Layer::Kind kind);
Result<Change> addLayer(World& world, std::optional<std::string_view> name, Layer::Kind kind = Layer::Kind::Voxels);
/// Of a landscape layer.
Result<Change> setLayerStrength(World& world, std::string_view name, int percent);
Result<Change> showLayer(World& world, std::string_view name, bool visible);
Result<Change> renameLayer(World& world, std::string_view name, std::string_view newName);
/// `place` counts from 0 at the bottom.
Result<Change> moveLayer(World& world, std::string_view name, int place);
/// Into the layer beneath. It is refused unless the world would look the same afterwards.
Result<Change> mergeLayerDown(const EditContext& context, std::string_view name);
/// With all that is in it. The last voxel layer stays.
Result<Change> deleteLayer(World& world, std::string_view name, const JobControl& job = {});

} // namespace terrane
