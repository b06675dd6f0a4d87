#include "panels/panel_layout.hpp"

#include <QDockWidget>
#include <QHBoxLayout>
#include <QMenu>
#include <QScrollArea>
#include <QSettings>
#include <QStyle>
#include <QTabBar>
#include <QToolBar>

namespace terrane {
namespace {

/// A layout that was saved under another number is dropped.
constexpr int layoutVersion = 1;
constexpr int sideWidth = 404;

/// Qt moves the panels behind the chosen tab out of the window, and does not hide them.
bool isInFront(const QDockWidget& dock)
{
    return dock.isVisible() && !dock.isFloating() && dock.geometry().right() > 0;
}

} // namespace

PanelLayout::PanelLayout(QMainWindow& window, QMenu& menu, const WindowContext& ui) : QObject(&window), window_(window)
{
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::GroupedDragging);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    tidying_.setSingleShot(true);
    connect(&tidying_, &QTimer::timeout, this, [this] {
        hideRepeatedTitles();
        offerClosing();
        fitForm();
    });

    std::map<PanelGroup, QDockWidget*> fronts;
    for (const PanelType* type : panelTypes) {
        QDockWidget* dock = docks_[type] = new QDockWidget(tr(type->title));
        dock->setObjectName(QString(type->id) + "Dock");
        dock->setWidget(type->make(ui));
        window.addDockWidget(type->group == PanelGroup::Reports ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea,
                             dock);
        if (const auto [front, isFirst] = fronts.emplace(type->group, dock); !isFirst) {
            window.tabifyDockWidget(front->second, dock);
            front->second->raise();
        }
        if (type->group == PanelGroup::Reports)
            dock->hide();
        if (const auto* form = qobject_cast<QScrollArea*>(dock->widget()))
            form->widget()->installEventFilter(this);
        connect(dock, &QDockWidget::visibilityChanged, &tidying_, qOverload<>(&QTimer::start));
        connect(dock, &QDockWidget::topLevelChanged, &tidying_, qOverload<>(&QTimer::start));
        // Qt's own action would close a panel that is only behind another tab.
        ui.actions.add(menu, {QString("window.") + type->id, tr(type->title), "", nullptr, tr(type->help)},
                       [dock] { revealPanelOf(*dock); });
    }
    window.resizeDocks({fronts[PanelGroup::Forms]}, {sideWidth}, Qt::Horizontal);
    window.installEventFilter(this);
    initial_ = window.saveState(layoutVersion);
    window.restoreState(QSettings().value("layout").toByteArray(), layoutVersion);
}

void PanelLayout::reset()
{
    window_.restoreState(initial_, layoutVersion);
    window_.resizeDocks({&dockOf(toolsPanel)}, {sideWidth}, Qt::Horizontal);
    fitted_ = {};
    tidying_.start();
}

void PanelLayout::save() const
{
    QSettings().setValue("layout", hidden_.isEmpty() ? window_.saveState(layoutVersion) : hidden_);
}

void PanelLayout::setShown(bool shows)
{
    if (shows == hidden_.isEmpty())
        return;
    if (!shows) {
        hidden_ = window_.saveState(layoutVersion);
        for (QDockWidget* dock : docks_ | std::views::values)
            dock->hide();
        for (QToolBar* bar : window_.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
            bar->hide();
        return;
    }
    // A panel may have opened itself meanwhile, to report something.
    const std::vector opened(std::from_range,
                             docks_ | std::views::values | std::views::filter(std::not_fn(&QWidget::isHidden)));
    window_.restoreState(std::exchange(hidden_, {}), layoutVersion);
    for (QDockWidget* dock : opened)
        revealPanelOf(*dock);
}

bool PanelLayout::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize)
        tidying_.start();
    return QObject::eventFilter(watched, event);
}

/// A panel's tab has its title already, and is dragged in its place.
void PanelLayout::hideRepeatedTitles() const
{
    for (QDockWidget* dock : docks_ | std::views::values) {
        const bool hasTab = !dock->isFloating() &&
                            std::ranges::any_of(window_.tabifiedDockWidgets(dock), std::not_fn(&QWidget::isHidden));
        if (const QWidget* blank = dock->titleBarWidget(); hasTab != (blank != nullptr)) {
            auto* replacement = hasTab ? new QWidget : nullptr;
            if (replacement)
                (new QHBoxLayout(replacement))->setContentsMargins({});
            dock->setTitleBarWidget(replacement);
            delete blank;
        }
    }
}

/// Gives the tabs under the view the buttons that their title bars had. At the side there is no room for them.
void PanelLayout::offerClosing() const
{
    for (QTabBar* bar : window_.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        const auto dockAt = [this, bar](int tab) -> QDockWidget* {
            for (QDockWidget* dock : docks_ | std::views::values)
                if (dock->windowTitle() == bar->tabText(tab))
                    return dock;
            return nullptr;
        };
        QDockWidget* first = dockAt(0);
        bar->setTabsClosable(first != nullptr && window_.dockWidgetArea(first) == Qt::BottomDockWidgetArea);
        disconnect(bar, &QTabBar::tabCloseRequested, this, nullptr);
        connect(bar, &QTabBar::tabCloseRequested, this, [dockAt](int tab) {
            if (QDockWidget* dock = dockAt(tab))
                dock->close();
        });
    }
}

/// Gives a form the height that it needs, and the panel beneath it the rest. A height that the user has dragged stays
/// until another form shows.
void PanelLayout::fitForm()
{
    QDockWidget* form = nullptr;
    QDockWidget* list = nullptr;
    for (const auto& [type, dock] : docks_)
        if (isInFront(*dock) && type->group != PanelGroup::Reports)
            (type->group == PanelGroup::Forms ? form : list) = dock;
    const auto* scrolling = form ? qobject_cast<QScrollArea*>(form->widget()) : nullptr;
    if (scrolling == nullptr || list == nullptr || list->x() != form->x())
        return;
    const QWidget& fields = *scrolling->widget();
    // A scroll bar goes away only if the form fits beside it, where its text may wrap.
    const int width = scrolling->width() - window_.style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    const int needed = fields.hasHeightForWidth() ? fields.heightForWidth(width) : fields.sizeHint().height();
    if (const std::pair now(needed, window_.height()); std::exchange(fitted_, now) == now)
        return;
    // Most forms fit in the usual height, so the tabs beneath seldom move.
    constexpr int minListHeight = 170;
    const int both = form->height() + list->height();
    const int titleHeight = form->height() - scrolling->height();
    const int height = std::max(std::min(needed + titleHeight + 2, both - minListHeight), both * 48 / 100);
    // Qt counts a group's tabs as part of its panels' height.
    const int gap = window_.style()->pixelMetric(QStyle::PM_DockWidgetSeparatorExtent);
    const int tabs = list->y() - form->y() - form->height() - gap;
    window_.resizeDocks({form, list}, {height + tabs, both - height + tabs}, Qt::Vertical);
}

} // namespace terrane
