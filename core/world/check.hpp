#pragma once

#include "base/result.hpp"

#include <filesystem>
#include <vector>

namespace terrane {

/// Verifies everything stored, history included, and lists the first hundred problems. It changes nothing.
/// A world that cannot be opened at all has that as its one problem.
std::vector<std::string> checkWorld(const std::filesystem::path& folder);

} // namespace terrane
