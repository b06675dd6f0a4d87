#pragma once

#include "view/world_view.hpp"
#include "widgets/action_registry.hpp"
#include "widgets/refresh_throttle.hpp"

namespace terrane {

/// What the window gives to its panels and menus.
struct WindowContext {
    EditorModel& model;
    WorldView& view;
    /// The menus' actions are registered before any panel is made.
    ActionRegistry& actions;
    /// Becomes due soon after a change of the world or the tools, and after a frame.
    RefreshThrottle& refresh;
    /// The effects that suit the graphics device.
    Effects defaultEffects;
};

/// Describes a dockable panel and its place in the default layout. Each panel's file defines one.
struct PanelType {
    /// Names the panel in the saved layout, and after "window." its action.
    const char* id;
    const char* title;
    QWidget* (*make)(const WindowContext&);
    Qt::DockWidgetArea area;
    /// A size of 0 is left to Qt.
    int width = 0, height = 0;
    /// The panel is a tab behind the last one before it in `panelTypes` that has the same area.
    bool isTabbed = false;
    bool startsHidden = false;
};

template <class Concrete>
QWidget* makePanel(const WindowContext& ui)
{
    return new Concrete(ui);
}

extern const PanelType toolsPanel, blocksPanel, mapPanel, layersPanel, historyPanel, generatorPanel, picturePanel,
    packsPanel, pluginsPanel, libraryPanel, layerSettingsPanel, outputPanel, sectionPanel, chartsPanel, seedsPanel,
    profilePanel;

/// Lists the panels in the order of the Window menu, and from top to bottom in each dock area.
inline constexpr std::array panelTypes{&toolsPanel,   &blocksPanel,  &libraryPanel,   &mapPanel,
                                       &layersPanel,  &historyPanel, &generatorPanel, &layerSettingsPanel,
                                       &picturePanel, &packsPanel,   &pluginsPanel,   &outputPanel,
                                       &sectionPanel, &chartsPanel,  &seedsPanel,     &profilePanel};

} // namespace terrane
