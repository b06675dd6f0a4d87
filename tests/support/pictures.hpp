#pragma once

#include "render/device.hpp"

#include <QCoreApplication>
#include <QImage>

namespace terrane::testing {

inline constexpr std::array bothApis{GraphicsApi::OpenGl, GraphicsApi::Vulkan};

/// Runs Qt for as long as it lives.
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

/// The mean colour of a rectangle that is given in fractions of the picture.
QColor meanColour(const QImage& image, QRectF part = {0, 0, 1, 1});
int countPixels(const QImage& image, QRgb colour);
/// The share of pixels in which some channel differs by more than a little.
double shareDiffering(const QImage& a, const QImage& b);

} // namespace terrane::testing
