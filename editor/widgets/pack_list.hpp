#pragma once

#include <QWidget>

#include <filesystem>
#include <vector>

class QHBoxLayout;
class QListWidget;
class QMenu;
class QToolButton;

namespace terrane {

/// Shows a stack of packs, with buttons to add, move and remove them. The top row covers the others, as in the game.
class PackList : public QWidget {
    Q_OBJECT

public:
    /// The paths run from the bottom up.
    using Packs = std::vector<std::filesystem::path>;

    PackList();

    QListWidget& list() const { return *list_; }
    /// The owner fills this with the ways to add a pack.
    QMenu& addingMenu() const { return *adding_; }
    void display(const Packs& packs);
    /// Puts packs on top.
    void add(const Packs& packs);

Q_SIGNALS:
    void edited(const terrane::PackList::Packs& packs);

protected:
    /// These take effect only after `setAcceptDrops`.
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    static QToolButton* addButton(QHBoxLayout& row, const char* name, const char* icon, const QString& help);
    void moveSelected(int rows);
    void removeSelected();

    QListWidget* list_;
    QMenu* adding_;
    Packs packs_;
};

} // namespace terrane
