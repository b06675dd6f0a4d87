#pragma once

#include "model/editor_model.hpp"

class QWidget;

namespace terrane {

enum class WorldShape : std::uint8_t { Island, Square, Endless };

void askForNewWorld(EditorModel& model, QWidget* parent, WorldShape shape);
/// Asks for a world with the land that Minecraft makes from a seed and data packs. `pack` may be empty.
void askForGameWorld(EditorModel& model, QWidget* parent, const std::filesystem::path& pack = {});

} // namespace terrane
