#pragma once

#include "export/job.hpp"

namespace terrane {

/// Gathers the shards of one save, which separate processes may write at once. They go straight into a new folder. To
/// replace a save they wait in `.NAME.shards` beside it, and take its place when the last arrives. Until then a
/// manifest among them tells which export they belong to. Failures throw Exception.
class ShardSet {
public:
    /// `exportDigest` covers all that decides the save's files. Refuses a target that this shard cannot be added to.
    ShardSet(std::filesystem::path target, const ExportRequest& request, std::uint64_t exportDigest);

    /// Moves in the files of `job.file`. Returns how many shards are still to come.
    int add(ExportJob& job) const;
    /// Removes the shards that wait to replace a save.
    static void abandon(const std::filesystem::path& target);

private:
    struct Manifest;

    std::filesystem::path chooseFolder() const;
    /// Refuses a folder that holds anything but earlier shards of this export.
    Manifest readManifest(const std::filesystem::path& folder) const;

    std::filesystem::path target_;
    Shard shard_;
    bool replaces_;
    std::string digest_;
};

} // namespace terrane
