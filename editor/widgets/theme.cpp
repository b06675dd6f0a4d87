#include "widgets/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleHints>
#include <QStyleOption>
#include <QSvgRenderer>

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

class ThemedIcon : public QIconEngine {
public:
    explicit ThemedIcon(QByteArray drawing) : drawing_(std::move(drawing)) {}

    QIconEngine* clone() const override { return new ThemedIcon(drawing_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor ink = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::ButtonText);
        QSvgRenderer(QByteArray(drawing_).replace("currentColor", ink.name().toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QByteArray drawing_;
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
    QFile file(QStringLiteral(":/icons/%1.svg").arg(name));
    return file.open(QIODevice::ReadOnly) ? QIcon(new ThemedIcon(file.readAll())) : QIcon();
}

} // namespace terrane
