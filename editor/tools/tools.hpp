#pragma once

#include "tools/tool.hpp"

namespace terrane {

/// Describes a tool to the toolbox, the Tools menu and the panels. Each tool's file defines one.
struct ToolType {
    /// The tool's action has the id "tool." followed by this.
    const char* id;
    /// The menu's text, with & before the mnemonic.
    const char* name;
    /// The name of a file in `editor/icons`.
    const char* icon;
    const char* help;
    std::unique_ptr<Tool> (*make)(ToolContext&);
    /// The default shortcut.
    const char* key;

    /// Choosing the tool also chooses the last used layer of this kind. If it is null, the chosen layer stays.
    const LayerKind* layerKind = &voxelLayers;
    bool usesMask = true;
    /// The map passes its pointer to the tool.
    bool worksOnMap = false;
    /// The view outlines the anchored pieces while the tool is chosen.
    bool showsPieces = false;
    /// A click on a block, without Shift, returns to the previous tool.
    bool isOneShot = false;
};

template <class Concrete, auto... Arguments>
std::unique_ptr<Tool> makeTool(ToolContext& context)
{
    return std::make_unique<Concrete>(context, Arguments...);
}

extern const ToolType placeTool, breakTool, brushTool, shapeTool, floodTool, selectTool, restoreTool, pickTool,
    landTool, stampTool, waterTool, pathTool, maskTool, featureTool, sectionTool;

/// Lists the tools in the order of the menu and the toolbar: those for the land, and then those for blocks. The first
/// is the default.
inline constexpr std::array toolTypes{&landTool,    &stampTool,  &waterTool,   &pathTool,  &maskTool,
                                      &featureTool, &placeTool,  &breakTool,   &brushTool, &shapeTool,
                                      &floodTool,   &selectTool, &restoreTool, &pickTool,  &sectionTool};

} // namespace terrane
