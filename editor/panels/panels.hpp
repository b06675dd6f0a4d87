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

/// The default layout has three groups of tabs: forms above lists at the side, and reports under the view.
enum class PanelGroup : std::uint8_t { Forms, Lists, Reports };

/// Describes a dockable panel and its place in the default layout. Each panel's file defines one.
struct PanelType {
    /// Names the panel in the saved layout, and after "window." its action.
    const char* id;
    const char* title;
    /// The command search finds the panel by these words too.
    const char* help;
    QWidget* (*make)(const WindowContext&);
    PanelGroup group;
};

template <class Concrete>
QWidget* makePanel(const WindowContext& ui)
{
    return new Concrete(ui);
}

extern const PanelType toolsPanel, blocksPanel, mapPanel, layersPanel, historyPanel, generatorPanel, picturePanel,
    packsPanel, pluginsPanel, libraryPanel, layerSettingsPanel, outputPanel, sectionPanel, chartsPanel, seedsPanel,
    profilePanel;

/// Lists the panels in the order of the Window menu and of their tabs.
inline constexpr std::array panelTypes{&toolsPanel,   &layerSettingsPanel, &generatorPanel, &picturePanel,
                                       &mapPanel,     &layersPanel,        &blocksPanel,    &libraryPanel,
                                       &historyPanel, &packsPanel,         &pluginsPanel,   &outputPanel,
                                       &sectionPanel, &chartsPanel,        &seedsPanel,     &profilePanel};

} // namespace terrane
