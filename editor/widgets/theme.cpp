#include "widgets/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleHints>
#include <QStyleOption>

namespace terrane {
namespace {

QPalette paletteFor(bool dark)
{
    const auto either = [dark](QRgb inLight, QRgb inDark) { return QColor::fromRgb(dark ? inDark : inLight); };
    QPalette palette(either(0xf4f5f7, 0x3a3e45), either(0xeceef1, 0x2b2e33));
    palette.setColor(QPalette::Base, either(0xffffff, 0x1f2226));
    palette.setColor(QPalette::AlternateBase, either(0xf4f5f7, 0x26292e));
    palette.setColor(QPalette::ToolTipBase, either(0xffffff, 0x1f2226));
    palette.setColor(QPalette::PlaceholderText, either(0x777d86, 0x8d939c));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    for (const QPalette::ColorRole role : {QPalette::Highlight, QPalette::Accent})
        palette.setColor(role, either(0x2f78c9, 0x3574b8));
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, either(0x1e2227, 0xe3e6ea));
        palette.setColor(QPalette::Disabled, role, either(0xa0a5ad, 0x70757d));
    }
    return palette;
}

/// Outlines checked buttons and check boxes, which Fusion hardly shows on a dark background.
class ClearerFusion : public QProxyStyle {
public:
    ClearerFusion() : QProxyStyle("Fusion") {}

    /// Drops the icons of OK and Cancel, which are made for a light background.
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override
    {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, result);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        const bool chosen = element == PE_PanelButtonTool && option->state.testFlag(State_On);
        if (!chosen && element != PE_IndicatorCheckBox)
            return;
        QColor colour =
            chosen ? option->palette.color(QPalette::Accent) : option->palette.color(QPalette::PlaceholderText);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(colour);
        colour.setAlpha(chosen ? 120 : 0);
        painter->setBrush(colour);
        painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2);
        painter->restore();
    }
};

/// Its file has the icon in black ink, and beside that in white ink. Any other ink is a blend of the two.
class ThemedIcon : public QIconEngine {
public:
    explicit ThemedIcon(QString file) : file_(std::move(file)) {}

    QIconEngine* clone() const override { return new ThemedIcon(file_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor ink = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::ButtonText);
        const QString key = QStringLiteral("%1 %2 %3 %4").arg(file_, ink.name()).arg(size.width()).arg(size.height());
        QPixmap picture;
        if (!size.isEmpty() && !QPixmapCache::find(key, &picture)) {
            picture = QPixmap::fromImage(drawnWith(ink, size));
            QPixmapCache::insert(key, picture);
        }
        return picture;
    }

private:
    QImage drawnWith(const QColor& ink, QSize size) const
    {
        const QImage both = QImage(file_).convertToFormat(QImage::Format_ARGB32_Premultiplied);
        const auto half = [&](int number) {
            return both.copy(number * both.width() / 2, 0, both.width() / 2, both.height())
                .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        };
        QImage picture = half(0);
        const QImage white = half(1);
        for (int y = 0; y < size.height(); ++y)
            for (int x = 0; x < size.width(); ++x) {
                const QRgb low = picture.pixel(x, y);
                const QRgb high = white.pixel(x, y);
                const auto blend = [&](int (*channel)(QRgb)) {
                    return channel(low) + (channel(high) - channel(low)) * channel(ink.rgb()) / 255;
                };
                picture.setPixel(x, y, qRgba(blend(qRed), blend(qGreen), blend(qBlue), qAlpha(low)));
            }
        return picture;
    }

    QString file_;
};

} // namespace

Theme savedTheme()
{
    return static_cast<Theme>(std::clamp(QSettings().value("theme").toInt(), 0, 2));
}

void applyTheme(Theme theme)
{
    QSettings().setValue("theme", static_cast<int>(theme));
    if (!dynamic_cast<ClearerFusion*>(QApplication::style()))
        QApplication::setStyle(new ClearerFusion);
    QApplication::setPalette(paletteFor(theme == Theme::System
                                            ? QApplication::styleHints()->colorScheme() != Qt::ColorScheme::Light
                                            : theme == Theme::Dark));
}

QIcon iconNamed(const QString& name)
{
    const QString file = QStringLiteral(":/icons/%1.png").arg(name);
    return QFile::exists(file) ? QIcon(new ThemedIcon(file)) : QIcon();
}

} // namespace terrane
