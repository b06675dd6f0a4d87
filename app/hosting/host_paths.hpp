#pragma once

#include "base/system.hpp"
#include "host/paths.hpp"

namespace terrane {

/// Returns the paths that follow from the place of the running program.
inline HostPaths defaultHostPaths()
{
    return HostPaths::within(installFolder());
}

} // namespace terrane
