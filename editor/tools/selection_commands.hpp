#pragma once

// The commands on the selection. Each throws if nothing is selected, or if the mix or the mask is invalid.

#include "edit/count.hpp"
#include "tools/tool_context.hpp"

namespace terrane {

Edit fillSelection(const ToolContext& context);
Edit replaceInSelection(const ToolContext& context, std::string_view from, std::string_view with);
Edit clearSelection(const ToolContext& context);
Edit restoreSelection(const ToolContext& context);
Edit stackSelection(const ToolContext& context, glm::ivec3 direction, int copies, bool withAir);

void anchorSelection(const ToolContext& context);
void releaseSelection(const ToolContext& context);

// Copying and counting wait for earlier edits, and call `done` on another thread unless they fail or are cancelled.

/// A copy takes the whole box, and a cut only what passes the mask.
void copySelection(const ToolContext& context, bool cuts, std::function<void(std::shared_ptr<const Clip>)> done);
void countSelection(const ToolContext& context, std::function<void(BlockCount)> done);

} // namespace terrane
