#pragma once

#include "import/model.hpp"

#include <QImage>

namespace terrane {

/// Draws a model from above and aside, on a clear square. The time depends on its width, and not on its volume.
QImage drawThumbnail(const Model& model, int pixels);

} // namespace terrane
