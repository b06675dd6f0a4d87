#pragma once

#include "widgets/action_registry.hpp"

class QMenuBar;

namespace terrane {

/// Opens a field that finds and runs any action, and any entry of a menu such as a bookmark or a script.
void searchCommands(QMenuBar& menus, const ActionRegistry& actions);

} // namespace terrane
