#pragma once

#include "model/document.hpp"

class QWidget;

namespace terrane {

enum class WorldShape : std::uint8_t { Island, Square, Endless };

void askForNewWorld(Document& document, QWidget* parent, WorldShape shape);

} // namespace terrane
