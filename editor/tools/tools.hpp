#pragma once

#include "tools/tool.hpp"

namespace terrane {

std::unique_ptr<Tool> makeBlockTool(Workspace& workspace, bool breaks);
std::unique_ptr<Tool> makeBrushTool(Workspace& workspace);
std::unique_ptr<Tool> makeRestoreTool(Workspace& workspace);
std::unique_ptr<Tool> makeShapeTool(Workspace& workspace);
std::unique_ptr<Tool> makeFloodTool(Workspace& workspace);
std::unique_ptr<Tool> makeSelectTool(Workspace& workspace);
std::unique_ptr<Tool> makeEyedropper(Workspace& workspace);
std::unique_ptr<Tool> makeLandTool(Workspace& workspace);

} // namespace terrane
