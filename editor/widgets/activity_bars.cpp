#include "widgets/activity_bars.hpp"

#include "model/qt_text.hpp"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QToolButton>

namespace terrane {

ActivityBars::ActivityBars()
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    hide();
}

ActivityBars::Bar& ActivityBars::add(const Activity& activity)
{
    Bar& bar = bars_.emplace_back(activity.stop, new QProgressBar, new QToolButton);
    bar.progress->setObjectName("activity");
    bar.progress->setFixedWidth(170);
    bar.progress->setFormat(toQt(activity.label) + " %p%");
    bar.cancel->setObjectName("cancel");
    bar.cancel->setText(tr("Cancel"));
    bar.cancel->setToolTip(tr("Stop only this. It leaves no trace, and your other work stays."));
    bar.cancel->setFocusPolicy(Qt::TabFocus);
    for (QWidget* widget : std::initializer_list<QWidget*>{bar.progress, bar.cancel}) {
        widget->setMaximumHeight(fontMetrics().height() + 4);
        layout()->addWidget(widget);
    }
    connect(bar.cancel, &QToolButton::clicked, this, [stop = activity.stop] { stop.request_stop(); });
    return bar;
}

void ActivityBars::display(const std::vector<Activity>& activities)
{
    std::erase_if(bars_, [&](const Bar& bar) {
        if (std::ranges::contains(activities, bar.stop, &Activity::stop))
            return false;
        delete bar.progress;
        delete bar.cancel;
        return true;
    });
    for (const Activity& activity : activities) {
        const auto shown = std::ranges::find(bars_, activity.stop, &Bar::stop);
        (shown == bars_.end() ? add(activity) : *shown).progress->setValue(static_cast<int>(100 * activity.done));
    }
    setVisible(!bars_.empty());
}

} // namespace terrane
