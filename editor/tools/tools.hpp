#pragma once

#include "base/addresses.hpp"
#include "tools/tool.hpp"

/// In the order of the menu and of the number keys. Each is defined in its tool's file.
#define TERRANE_TOOLS                                                                                                  \
    placeTool, breakTool, brushTool, shapeTool, floodTool, selectTool, restoreTool, eyedropper, landTool

namespace terrane {

struct ToolType {
    /// With & before its letter in the menu.
    const char* name;
    /// In `editor/icons`.
    const char* icon;
    const char* help;
    std::unique_ptr<Tool> (*make)(ToolContext&);
    /// For its button, if the name is too long.
    const char* shortName = nullptr;
};

template <class Concrete, auto... Arguments>
std::unique_ptr<Tool> makeTool(ToolContext& context)
{
    return std::make_unique<Concrete>(context, Arguments...);
}

extern const ToolType TERRANE_TOOLS;
inline constexpr auto toolTypes = addressesOf(TERRANE_TOOLS);

} // namespace terrane
