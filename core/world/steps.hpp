#pragma once

// The bookkeeping of the history, inside a transaction. Every failure throws Exception.

#include "world/store.hpp"

namespace terrane {

/// Past either, the oldest steps go. The newest stays, however large it is.
struct HistoryLimit {
    std::int64_t steps = 10'000;
    std::int64_t bytes = std::int64_t{1} << 30;
};

/// Forgets what could have been redone. Gives the new step's number.
std::int64_t beginStep(Database& database, std::string_view label);
/// `assetBytes` is the size of the assets that the step has replaced.
void endStep(Database& database, std::int64_t step, HistoryLimit limit, std::int64_t assetBytes);
void replayStep(Store& store, std::int64_t step, bool backward);
/// Where a step replaced chunks.
std::vector<ColumnPos> columnsOfStep(Database& database, std::int64_t step);

} // namespace terrane
