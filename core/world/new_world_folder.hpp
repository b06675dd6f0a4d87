#pragma once

#include "base/system.hpp"
#include "world/write_guard.hpp"

namespace terrane {

/// Claims a missing or empty folder for a world that is being made there. Unless it is committed, the folder is left as
/// it was found. What a killed process left is in plain sight, and the next claim clears it away. Failures throw
/// Exception.
class NewWorldFolder {
public:
    NewWorldFolder(const std::filesystem::path& folder, const WriteGuard& guard);
    NewWorldFolder(const NewWorldFolder&) = delete;
    NewWorldFolder& operator=(const NewWorldFolder&) = delete;
    ~NewWorldFolder();

    /// An empty folder to work in, which goes afterwards.
    std::filesystem::path scratch() const { return folder_ / "world.sqlite.new"; }
    /// Moves in the closed world that lies in `built`, and hands over the writer's lock.
    FolderLock commit(const std::filesystem::path& built);

private:
    void removeLeftovers() const;

    std::filesystem::path folder_;
    bool existed_;
    FolderLock lock_;
    bool committed_ = false;
};

/// Takes the lock that a world's one writer holds, or aborts.
FolderLock lockForWriting(const std::filesystem::path& folder);

} // namespace terrane
