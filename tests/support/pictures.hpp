#pragma once

#include "render/device.hpp"

#include <QCoreApplication>
#include <QImage>

namespace terrane::testing {

inline constexpr std::array bothApis{GraphicsApi::OpenGl, GraphicsApi::Vulkan};

/// Owns the QApplication.
class WithDisplay {
public:
    WithDisplay();
    ~WithDisplay();

private:
    int argumentCount_ = 1;
    std::string name_ = "terrane-tests";
    std::array<char*, 2> arguments_{name_.data(), nullptr};
    std::unique_ptr<QCoreApplication> application_;
};

/// Returns the mean colour of a rectangle that is given in fractions of the picture.
QColor meanColour(const QImage& image, QRectF part = {0, 0, 1, 1});
int countPixels(const QImage& image, QRgb colour);
/// Returns the fraction of pixels in which some channel differs by more than 12.
double fractionDiffering(const QImage& a, const QImage& b);

} // namespace terrane::testing
