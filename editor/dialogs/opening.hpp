#pragma once

#include "model/editing.hpp"

namespace terrane {

/// Does what its content calls for. A world opens, a Minecraft save or a heightmap becomes the base of one, and
/// anything else becomes a ghost to paste.
void openPath(Editing& editing, QWidget& window, const std::filesystem::path& path);

} // namespace terrane
