#pragma once

#include "model/editor_model.hpp"

class QWidget;

namespace terrane {

/// Previews an elevation file, asks how large and how high its land is to be, and makes a world of it.
void askForHeightmapWorld(EditorModel& model, QWidget* parent, const std::filesystem::path& file);

} // namespace terrane
