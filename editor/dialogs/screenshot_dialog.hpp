#pragma once

#include "view/world_view.hpp"

namespace terrane {

/// Asks for a size and a file, and then draws the present view in the background.
void askForScreenshot(EditorModel& model, WorldView& view);

} // namespace terrane
