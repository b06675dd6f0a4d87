#pragma once

#include "widgets/action_registry.hpp"

namespace terrane {

/// Lists the view's controls and every action, and lets the user change the actions' keys.
void showShortcuts(QWidget* window, ActionRegistry& actions);

} // namespace terrane
