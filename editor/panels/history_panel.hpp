#pragma once

#include "model/document.hpp"
#include "model/latest_only_task.hpp"

#include <QListView>

namespace terrane {

/// Every step, oldest first. A click goes to the world as it was after one.
class HistoryPanel : public QListView {
    Q_OBJECT

public:
    explicit HistoryPanel(Document& document);

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Steps;

    void refresh();

    Document& document_;
    Steps* steps_;
    /// The session's count of changes when the steps were last asked for.
    std::optional<std::int64_t> requested_;
    LatestOnlyTask reading_;
};

} // namespace terrane
