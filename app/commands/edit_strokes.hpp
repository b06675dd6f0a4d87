#pragma once

#include "commands/command.hpp"

namespace terrane {

/// The subcommands of `edit` that add a landscape stroke.
SubcommandRunner defineStrokes(Arguments edit);

} // namespace terrane
