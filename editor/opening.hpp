#pragma once

#include "editing.hpp"

namespace terrane {

/// Does what its content calls for. A world opens, a Minecraft save or a heightmap becomes the base of one, and
/// anything else becomes a ghost to paste.
void openAnything(Editing& editing, QWidget& window, const std::filesystem::path& path);

} // namespace terrane
