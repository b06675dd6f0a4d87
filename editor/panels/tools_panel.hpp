#pragma once

#include "menus/edit_actions.hpp"

#include <QScrollArea>

namespace terrane {

class OptionForm;

/// The tools, the options of the chosen one, and the mask.
class ToolsPanel : public QScrollArea {
    Q_OBJECT

public:
    ToolsPanel(Editing& editing, const EditActions& actions);

    QSize sizeHint() const override { return {290, 490}; }

Q_SIGNALS:
    /// A field that has the focus is about to be hidden.
    void focusReleased();

private:
    /// It shows while that tool is chosen, or with none while there is a ghost.
    OptionForm& addPage(const ToolType* tool);
    void addBrushPages();
    void addLandPage();
    void addShapePage();
    void addFloodPage();
    void addSelectPage(const EditActions& actions);
    void addGhostPage(const EditActions& actions);
    void addMask();

    Editing& editing_;
};

} // namespace terrane
