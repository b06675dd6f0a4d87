#pragma once

#include "base/parallel.hpp"

#include <filesystem>
#include <vector>

namespace terrane {

struct Recovery {
    std::int64_t chunks = 0, strokes = 0, pieces = 0;
    /// Counts the damaged rows that the history restored without loss.
    std::int64_t repairs = 0;
    /// Each line describes a kind of data that is lost or outdated.
    std::vector<std::string> losses;
};

/// Copies a damaged world's readable data, without its history, to a missing or empty folder. The original is only
/// read. If the recipe is lost, the new world gets `emptyGenerator`, which should make no land.
Result<Recovery> recoverWorld(const std::filesystem::path& damaged, const std::filesystem::path& target,
                              const std::string& emptyGenerator, const JobControl& job = {});

} // namespace terrane
