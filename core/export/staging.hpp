#pragma once

#include "system/files.hpp"

namespace terrane {

/// A hidden folder beside the target, in which an export is written. It clears up after a killed export.
/// Failures throw Exception.
class Staging {
public:
    /// Each shard of a save has its own folder.
    Staging(const std::filesystem::path& target, std::optional<int> shard);
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging();

    /// Returns the path to write, which does not exist yet. A file called "scratch" may be put beside it.
    std::filesystem::path file() const { return folder_ / "result"; }

private:
    void clear() const;

    std::filesystem::path target_, folder_;
    std::optional<FolderLock> lock_;
};

} // namespace terrane
