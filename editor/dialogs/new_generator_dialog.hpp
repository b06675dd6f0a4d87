#pragma once

#include "model/editor_model.hpp"

class QWidget;

namespace terrane {

/// Creates a plugin project. The open world switches to its generator, or else a new world is made on it.
void askForNewGenerator(EditorModel& model, QWidget* parent, bool makesWorld);

} // namespace terrane
