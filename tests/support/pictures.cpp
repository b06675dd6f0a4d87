#include "support/pictures.hpp"

#include "model/world_folders.hpp"

#include <QApplication>

namespace terrane::testing {

WithDisplay::WithDisplay()
{
    QCoreApplication::setOrganizationName("terrane");
    QCoreApplication::setApplicationName("terrane");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs); // The tests type into the dialogs.
    chooseSettingsFolder();
    chooseSurfaceFormat();
    application_ = std::make_unique<QApplication>(argumentCount_, arguments_.data());
}

WithDisplay::~WithDisplay() = default;

QColor meanColour(const QImage& image, QRectF part)
{
    const QRect pixels = QTransform::fromScale(image.width(), image.height()).mapRect(part).toRect();
    return image.copy(pixels).scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0);
}

int countPixels(const QImage& image, QRgb colour)
{
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            count += static_cast<int>((image.pixel(x, y) & RGB_MASK) == (colour & RGB_MASK));
    return count;
}

double fractionDiffering(const QImage& a, const QImage& b)
{
    if (a.size() != b.size())
        return 1;
    int count = 0;
    for (int y = 0; y < a.height(); ++y)
        for (int x = 0; x < a.width(); ++x) {
            const QRgb p = a.pixel(x, y);
            const QRgb q = b.pixel(x, y);
            count += static_cast<int>(std::max({std::abs(qRed(p) - qRed(q)), std::abs(qGreen(p) - qGreen(q)),
                                                std::abs(qBlue(p) - qBlue(q))}) > 12);
        }
    return 1.0 * count / (a.width() * a.height());
}

} // namespace terrane::testing
