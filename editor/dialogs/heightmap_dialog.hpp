#pragma once

#include "model/document.hpp"

class QWidget;

namespace terrane {

/// Previews an elevation file, asks how large and how high its land is to be, and makes a world of it.
void askForHeightmapWorld(Document& document, QWidget* parent, const std::filesystem::path& file);

} // namespace terrane
