#pragma once

#include "host/paths.hpp"
#include "host/plugin_file.hpp"

namespace terrane {

/// Returns a line for each call in a plugin's own source, each after a line break. It is empty if the library has no
/// debugging information, or there is no program to read that with.
std::string describeFrames(const PluginFile& library, std::span<const std::uint64_t> offsets, const HostPaths& paths);

} // namespace terrane
