#include "widgets/first_steps.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QSettings>
#include <QToolButton>

namespace terrane {

FirstSteps::FirstSteps()
{
    setBackgroundRole(QPalette::Highlight);
    setAutoFillBackground(true);
    auto* label = new QLabel(tr("<b>Right-drag</b> to look, and fly with <b>W A S D</b>, <b>Q</b> and <b>E</b>. "
                                "<b>Middle-drag</b> or <b>Ctrl+right-drag</b> orbits, and the <b>wheel</b> zooms. "
                                "<b>Drag</b> to shape the land with the tool chosen above. Every action is saved at "
                                "once, and can be undone."));
    label->setForegroundRole(QPalette::HighlightedText);
    label->setWordWrap(true);
    auto* dismiss = new QToolButton;
    dismiss->setText(tr("Got it"));
    dismiss->setFocusPolicy(Qt::TabFocus);
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(label, 1);
    layout->addWidget(dismiss);
    connect(dismiss, &QToolButton::clicked, this, [this] {
        QSettings().setValue("knowsHowToMove", true);
        hide();
    });
    if (QSettings().value("knowsHowToMove").toBool())
        hide();
}

} // namespace terrane
