#pragma once

#include "host/paths.hpp"
#include "system/program.hpp"

namespace terrane {

/// Returns the paths that follow from the place of the running program.
inline HostPaths defaultHostPaths()
{
    HostPaths paths = HostPaths::within(installFolder());
    // The toolchain that built Terrane also builds its projects, if it is there.
    const std::string_view compiler = TERRANE_COMPILER;
    paths.addressReader = std::string(compiler.substr(0, compiler.find_last_of("/-") + 1)) + "addr2line";
    if (std::error_code error; compiler.empty() || !exists(paths.addressReader, error))
        paths.addressReader = "addr2line";
    return paths;
}

} // namespace terrane
