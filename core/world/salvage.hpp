#pragma once

#include "base/parallel.hpp"
#include "world/store.hpp"

#include <map>

namespace terrane {

/// Holds what can still be read from a damaged world's tables.
struct Salvage {
    /// Lists the blobs that a document or chunk has had, newest first. An empty entry means that it did not exist.
    using Versions = std::vector<std::optional<BlobId>>;
    /// The fields are layer, x, y and z.
    using ChunkKey = std::tuple<LayerId, int, int, int>;

    /// Works on a copy in `scratch`. Throws if the world is missing or of a newer format.
    static Salvage of(const std::filesystem::path& folder, const std::filesystem::path& scratch, const JobControl& job);

    Store store;
    std::map<std::string, Versions> documents{};
    std::map<ChunkKey, Versions> chunks{};
    std::map<std::string, std::string> notes{};
    /// Counts the repairs that the checksums confirm.
    std::int64_t repairedRows = 0;
    /// Each line describes a kind of data that may be wrong or missing.
    std::vector<std::string> warnings{};
};

} // namespace terrane
