#pragma once

#include "model/editor_model.hpp"

class QWidget;

namespace terrane {

/// Opens a world, makes a world from a Minecraft save or a heightmap, or imports anything else as a floating paste.
void openPath(EditorModel& model, QWidget& window, const std::filesystem::path& path);

} // namespace terrane
