#pragma once

#include "view/world_view.hpp"

namespace terrane {

/// Replace and Stack preview their result in the view as the user types.
void askToReplace(Editing& editing, WorldView& view);
void askToStack(Editing& editing, WorldView& view);

void showCount(QWidget* parent, const Box& box, const BlockCount& count, BlockIcons& icons);

} // namespace terrane
