#include "panels/panels.hpp"

#include <QApplication>
#include <QListView>

namespace terrane {
namespace {

/// Lists the undo steps, oldest first. Clicking a step returns the world to how it was after that step.
class HistoryPanel : public QListView {
public:
    explicit HistoryPanel(const WindowContext& ui);

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Steps;

    void refresh();

    Document& document_;
    Notifications& notifications_;
    Steps* steps_;
    /// The session's count of changes when the steps were last asked for.
    std::optional<std::int64_t> requested_;
    LatestOnlyTask reading_;
};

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

HistoryPanel::HistoryPanel(const WindowContext& ui)
    : document_(ui.model.document),
      notifications_(ui.model.notifications),
      steps_(new Steps(this)),
      reading_(document_.executor())
{
    setObjectName("history");
    setModel(steps_);
    setUniformItemSizes(true);
    setFocusPolicy(Qt::TabFocus);
    setToolTip(tr("Click a step to go there"));
    const auto travel = [this](const QModelIndex& at) { document_.travelTo(steps_->stepAt(at)); };
    connect(this, &QListView::clicked, this, travel);
    connect(this, &QListView::activated, this, travel);
    connect(&document_, &Document::changed, this, &HistoryPanel::refresh);
    connect(&document_, &Document::aboutToClose, this, [this] {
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
    if (!document_.isOpen() || !isVisible() || std::exchange(requested_, changes) == changes)
        return;
    reading_.start([this, reader = document_.reader(), current = history.current](const std::stop_token&) {
        return [this, current, steps = reader->steps()] {
            if (!steps) {
                notifications_.fail(steps.error());
                return;
            }
            steps_->set(*steps, current);
            setCurrentIndex(steps_->current());
        };
    });
}

} // namespace

const PanelType historyPanel{"history", "History", "Every step that can be undone", makePanel<HistoryPanel>,
                             PanelGroup::Lists};

} // namespace terrane
