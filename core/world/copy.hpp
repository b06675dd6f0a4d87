#pragma once

#include "base/parallel.hpp"
#include "world/reader.hpp"

namespace terrane {

/// Copies a snapshot, with its history and assets, to a missing or empty folder. The copy appears only once complete.
Result<> copyWorld(WorldReader& snapshot, const std::filesystem::path& folder, const JobControl& job = {});

} // namespace terrane
