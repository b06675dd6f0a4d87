#pragma once

#include "world/world.hpp"

namespace terrane {

/// The named layer, or with no name the top visible one. A hidden layer is refused: the edit would not show.
Result<LayerId> layerToWrite(const Layers& layers, std::string_view name);

/// Adds it on top.
Result<Change> addLayer(World& world, std::string_view name);
Result<Change> showLayer(World& world, std::string_view name, bool visible);

} // namespace terrane
