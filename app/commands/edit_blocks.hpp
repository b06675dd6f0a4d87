#pragma once

#include "commands/command.hpp"

namespace terrane {

/// Adds the subcommands of `edit` that work on one block: `place`, `break`, `sign` and `container`.
SubcommandRunner defineBlockEdits(Arguments edit);

} // namespace terrane
