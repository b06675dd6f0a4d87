#pragma once

#include "base/result.hpp"

#include <filesystem>
#include <vector>

namespace terrane {

/// Verifies everything stored, history included, and returns the first hundred problems. It changes nothing. Failing to
/// open the world counts as a problem.
std::vector<std::string> checkWorld(const std::filesystem::path& folder);

} // namespace terrane
