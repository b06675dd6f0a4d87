#pragma once

#include <QImage>

namespace terrane {

/// Noise that tiles. Red is for clouds, and green and blue are the slopes of waves along x and z.
const QImage& noiseImage();

} // namespace terrane
