#pragma once

#include "base/parallel.hpp"
#include "world/reader.hpp"

namespace terrane {

/// Makes a world of its own from a snapshot, with its history and assets, in a folder that is missing or empty. It
/// appears only when it is whole.
Result<> copyWorld(WorldReader& snapshot, const std::filesystem::path& folder, const JobControl& job = {});

} // namespace terrane
