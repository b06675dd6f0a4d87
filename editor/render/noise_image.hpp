#pragma once

#include <QImage>

namespace terrane {

/// Returns tiling noise. Red is for clouds, and green and blue are the slopes of waves along x and z.
const QImage& noiseImage();

} // namespace terrane
