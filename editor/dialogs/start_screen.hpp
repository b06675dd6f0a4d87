#pragma once

#include "panels/panels.hpp"

#include <QDateTime>
#include <QWidget>

class QLabel;
class QListWidget;
class QToolButton;

namespace terrane {

/// Offers the ways to begin a world, and the worlds that were last open.
class StartScreen : public QWidget {
    Q_OBJECT

public:
    explicit StartScreen(const WindowContext& ui);

Q_SIGNALS:
    /// The user wants to go back to the world that is open.
    void dismissed();

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct RecentWorld {
        QString folder;
        QImage thumbnail;
        QDateTime changed;
    };

    QLayout* makeBeginnings(const WindowContext& ui);
    void display(const std::vector<RecentWorld>& worlds);
    void open(const std::filesystem::path& folder);

    EditorModel& model_;
    QLabel* noWorlds_;
    QListWidget* worlds_;
    QList<QToolButton*> beginnings_;
};

} // namespace terrane
