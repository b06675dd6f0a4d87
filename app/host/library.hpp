#pragma once

#include "generate/plugin_abi.hpp"

#include <filesystem>

namespace terrane {

/// Loads a private copy of a library, so that the original can be rebuilt meanwhile. It unloads with its last plugin.
Result<std::vector<Plugin>> loadLibrary(const std::filesystem::path& file);

} // namespace terrane
