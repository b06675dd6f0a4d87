#pragma once

// Maintains the undo history, inside a transaction. Failures throw Exception.

#include "world/chunk_writer.hpp"

namespace terrane {

/// Past either limit, the oldest steps are dropped. The newest always stays.
struct HistoryLimit {
    std::int64_t steps = 10'000;
    std::int64_t bytes = std::int64_t{1} << 30;
};

/// Discards the steps that could be redone, and returns the new step's number.
std::int64_t beginStep(Database& database, std::string_view label);
void extendLabel(Database& database, std::int64_t step, std::string_view ending);
/// `assetBytes` is the size of the assets that the step has replaced.
void endStep(Database& database, std::int64_t step, HistoryLimit limit, std::int64_t assetBytes);
void replayStep(Store& store, ChunkWriter& chunks, std::int64_t step, bool backward);

} // namespace terrane
