#pragma once

#include "view/world_view.hpp"

class QMenuBar;

namespace terrane {

/// The Edit, Selection and Tools menus, whose actions the toolbar and the Tools panel share.
class EditActions : public QObject {
    Q_OBJECT

public:
    EditActions(QMenuBar& bar, Editing& editing, WorldView& view);

    QAction *undo{}, *redo{}, *cut{}, *copy{}, *paste{}, *clear{};
    QAction *turn{}, *mirror{}, *placePaste{}, *dropGhost{};
    QAction *fill{}, *replace{}, *restore{}, *move{}, *stack{}, *count{}, *deselect{};
    QAction *anchor{}, *release{};
    /// In the order of `toolTypes`.
    QList<QAction*> tools;

private:
    void addEditMenu(QMenu& menu, WorldView& view);
    void addSelectionMenu(QMenu& menu, WorldView& view);
    void addToolsMenu(QMenu& menu);
    std::function<void()> applying(Edit (*makeEdit)(const ToolContext&));
    void refresh();

    Editing& editing_;
};

} // namespace terrane
