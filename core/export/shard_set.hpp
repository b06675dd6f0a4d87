#pragma once

#include "export/job.hpp"

namespace terrane {

/// Gathers the shards of one save, which separate processes may write at once. Shards of a new save go straight into
/// its folder. Shards that replace a save collect in `.NAME.shards` beside it until the last arrives. Meanwhile a
/// manifest records which export they belong to. Failures throw Exception.
class ShardSet {
public:
    /// `exportDigest` hashes all that determines the save's files. Throws if the target cannot take this shard.
    ShardSet(std::filesystem::path target, const ExportRequest& request, std::uint64_t exportDigest);

    /// Moves in the files of `job.file`. Returns how many shards are still to come.
    int add(ExportJob& job) const;
    /// Removes the shards that wait to replace a save.
    static void abandon(const std::filesystem::path& target);

private:
    struct Manifest;

    std::filesystem::path chooseFolder() const;
    /// Throws if the folder holds anything but earlier shards of this export.
    Manifest readManifest(const std::filesystem::path& folder) const;

    std::filesystem::path target_;
    const ExportRequest& request_;
    Shard shard_ = request_.shard;
    std::string digest_;
};

} // namespace terrane
