#pragma once

#include "base/parallel.hpp"

#include <filesystem>
#include <vector>

namespace terrane {

struct Recovery {
    std::int64_t chunks = 0, strokes = 0, pieces = 0;
    /// How many damaged rows were put right from the history, with no loss.
    std::int64_t repairs = 0;
    /// A line for each kind of thing that is gone, or older than it was.
    std::vector<std::string> losses;
};

/// Copies what is readable of a world, without its history, to a folder that is missing or empty. The damaged one is
/// only read.
Result<Recovery> recoverWorld(const std::filesystem::path& damaged, const std::filesystem::path& target,
                              const JobControl& job = {});

} // namespace terrane
