#pragma once

#include "model/document.hpp"

class QWidget;

namespace terrane {

void askForNewWorld(Document& document, QWidget* parent);
/// The document then makes the generator, and switches to it.
void askForNewGenerator(Document& document, QWidget* parent);

} // namespace terrane
