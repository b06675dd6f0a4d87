#pragma once

#include "model/editor_model.hpp"

class QWidget;

namespace terrane {

void askForNewWorld(Document& document, QWidget* parent);
/// Creates a plugin project, and switches the world to its generator.
void askForNewGenerator(EditorModel& model, QWidget* parent);

} // namespace terrane
