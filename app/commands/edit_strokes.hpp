#pragma once

#include "commands/command.hpp"

namespace terrane {

/// False if none of them was given.
using StrokeRunner = std::function<bool(Context&, const std::string& folder)>;

/// The subcommands of `edit` that add a landscape stroke.
StrokeRunner defineStrokes(Arguments edit);

} // namespace terrane
