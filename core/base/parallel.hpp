#pragma once

#include "base/result.hpp"

#include <cstddef>
#include <functional>

namespace terrane {

/// Told the fraction done, from 0 to 1, by one thread at a time. May be empty.
using Progress = std::function<void(double)>;

/// Calls `work` with each index below `count`, and waits. The first exception stops it, and becomes the error.
Result<> parallelFor(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work,
                     const Progress& progress = {});

} // namespace terrane
