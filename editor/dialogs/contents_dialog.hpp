#pragma once

#include "model/editing.hpp"

namespace terrane {

/// Shows a sign's text or a container's items, and stores what is changed as one step.
void askForContents(Editing& editing, QWidget* parent, glm::ivec3 voxel, Block block, const BlockContents& contents);

} // namespace terrane
