#include "panels/hotbar_overlay.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace terrane {

HotbarOverlay::HotbarOverlay(const WindowContext& ui)
    : QFrame(&ui.view), hotbar_(ui.model.hotbar), icons_(ui.model.icons)
{
    setObjectName("hotbar");
    setAttribute(Qt::WA_NoMousePropagation);
    setStyleSheet("#hotbar { background: rgba(10, 14, 20, 150); border-radius: 5px; }"
                  "QToolButton { border: 2px solid transparent; border-radius: 4px; color: white; }"
                  "QToolButton:hover { background: rgba(255, 255, 255, 40); }"
                  "QToolButton:checked { border-color: white; }"
                  "QLabel { color: white; font-size: 9px; }");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2, 2, 2, 2);
    row->setSpacing(0);
    const auto addButton = [&] {
        auto* button = new QToolButton;
        button->setFixedSize(42, 42);
        button->setIconSize({32, 32});
        button->setFocusPolicy(Qt::NoFocus);
        row->addWidget(button);
        return button;
    };
    for (int slot = 0; slot < Hotbar::size; ++slot) {
        QToolButton* button = buttons_.emplace_back(addButton());
        button->setObjectName("hotbarSlot");
        button->setCheckable(true);
        (new QLabel(QString::number(slot + 1), button))->move(4, 2);
        connect(button, &QToolButton::clicked, this, [&hotbar = ui.model.hotbar, slot] { hotbar.choose(slot); });
    }
    QToolButton* more = addButton();
    more->setText(QStringLiteral("…"));
    more->setToolTip(tr("All blocks"));
    connect(more, &QToolButton::clicked, ui.actions["tool.findBlock"], &QAction::trigger);
    adjustSize();

    connect(&hotbar_, &Hotbar::changed, this, &HotbarOverlay::refresh);
    connect(&icons_, &BlockIcons::changed, this, qOverload<>(&QWidget::update));
    ui.view.installEventFilter(this);
    refresh();
}

bool HotbarOverlay::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        const QSize view = parentWidget()->size();
        move((view.width() - width()) / 2, view.height() - height() - 6);
        setVisible(view.width() > width()); // The view is small while it has the map's place.
    }
    return QFrame::eventFilter(watched, event);
}

void HotbarOverlay::refresh()
{
    for (int slot = 0; slot < Hotbar::size; ++slot) {
        const Mix mix = Mix::parse(hotbar_.mixIn(slot).toStdString(), anyBlock).value_or(Mix());
        buttons_[slot]->setIcon(icons_.of(mix.parts().front().block));
        buttons_[slot]->setToolTip(plainToolTip(hotbar_.mixIn(slot)));
        buttons_[slot]->setChecked(slot == hotbar_.chosen());
    }
}

} // namespace terrane
