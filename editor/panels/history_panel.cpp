#include "panels/history_panel.hpp"

#include "model/qt_text.hpp"

#include <QApplication>

namespace terrane {

/// The first row is the world before the oldest step that is kept.
class HistoryPanel::Steps : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void set(std::vector<WorldReader::Step> steps, std::int64_t current)
    {
        beginResetModel();
        steps_ = std::move(steps);
        const std::int64_t start = steps_.empty() ? current : steps_.front().number - 1;
        steps_.insert(steps_.begin(), {start, start == 0 ? "New World" : "Earlier steps"});
        current_ = current;
        endResetModel();
    }

    std::int64_t stepAt(const QModelIndex& at) const { return steps_[at.row()].number; }
    QModelIndex current() const { return index(static_cast<int>(current_ - steps_.front().number)); }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(steps_.size());
    }

    QVariant data(const QModelIndex& at, int role) const override
    {
        if (role == Qt::DisplayRole)
            return toQt(steps_[at.row()].label);
        if (role == Qt::ForegroundRole && stepAt(at) > current_)
            return QApplication::palette().placeholderText();
        return {};
    }

private:
    std::vector<WorldReader::Step> steps_;
    std::int64_t current_ = 0;
};

HistoryPanel::HistoryPanel(Document& document) : document_(document), steps_(new Steps(this))
{
    setObjectName("history");
    setModel(steps_);
    setUniformItemSizes(true);
    setFocusPolicy(Qt::TabFocus);
    setToolTip(tr("Click a step to go there"));
    for (const auto signal : {&QListView::clicked, &QListView::activated})
        connect(this, signal, this, [this](const QModelIndex& at) { document_.travelTo(steps_->stepAt(at)); });
    connect(&document, &Document::changed, this, &HistoryPanel::refresh);
    connect(&document, &Document::aboutToClose, this, [this] {
        reading_.cancel();
        requested_.reset();
    });
}

void HistoryPanel::showEvent(QShowEvent* event)
{
    QListView::showEvent(event);
    refresh();
}

void HistoryPanel::refresh()
{
    const History& history = document_.snapshot().state.history;
    const std::int64_t changes = document_.snapshot().changeCount;
    if (document_.session() == nullptr || !isVisible() || std::exchange(requested_, changes) == changes)
        return;
    reading_.start([this, reader = document_.session()->reader(), current = history.current](const std::stop_token&) {
        return [this, current, steps = reader->steps()] {
            if (!steps) {
                Q_EMIT document_.failed(steps.error());
                return;
            }
            steps_->set(*steps, current);
            setCurrentIndex(steps_->current());
        };
    });
}

} // namespace terrane
