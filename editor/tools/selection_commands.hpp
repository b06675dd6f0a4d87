#pragma once

// What can be done with the selection. Each throws Exception if there is none, or if the mix or the mask is wrong.

#include "edit/count.hpp"
#include "tools/workspace.hpp"

namespace terrane {

Edit fillSelection(const Workspace& workspace);
Edit replaceInSelection(const Workspace& workspace, std::string_view from, std::string_view with);
Edit clearSelection(const Workspace& workspace);
Edit restoreSelection(const Workspace& workspace);
Edit stackSelection(const Workspace& workspace, glm::ivec3 direction, int copies, bool withAir);

void anchorSelection(const Workspace& workspace);
void releaseSelection(const Workspace& workspace);

// These wait their turn behind earlier edits, and call `done` on another thread, unless they fail or are cancelled.

/// A copy takes the whole box, and a cut only what passes the mask.
void copySelection(const Workspace& workspace, bool cuts, std::function<void(std::shared_ptr<const Clip>)> done);
void countSelection(const Workspace& workspace, std::function<void(BlockCount)> done);

} // namespace terrane
