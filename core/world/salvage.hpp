#pragma once

#include "base/parallel.hpp"
#include "world/store.hpp"

#include <map>

namespace terrane {

/// What can still be read from a damaged world's tables.
struct Salvage {
    /// The blobs that one thing has had, newest first. None stands for a time when it did not exist.
    using Versions = std::vector<std::optional<BlobId>>;
    /// Layer, x, y and z.
    using ChunkKey = std::tuple<LayerId, int, int, int>;

    /// Works on a copy in `scratch`. Aborts if the world is missing or newer.
    static Salvage of(const std::filesystem::path& folder, const std::filesystem::path& scratch, const JobControl& job);

    Store store;
    std::map<std::string, Versions> documents{};
    std::map<ChunkKey, Versions> chunks{};
    std::map<std::string, std::string> notes{};
    /// How many wrong or missing rows the history put right, as the checksums confirm.
    std::int64_t repairedRows = 0;
    /// Says what may be wrong or missing in these lists, a line for each kind.
    std::vector<std::string> doubts{};
};

} // namespace terrane
