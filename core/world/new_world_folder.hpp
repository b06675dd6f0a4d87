#pragma once

#include "system/files.hpp"
#include "world/write_guard.hpp"

namespace terrane {

/// Claims a missing or empty folder for a new world, and leaves it as it was unless committed. The next claim removes
/// what a killed process left. Failures throw Exception.
class NewWorldFolder {
public:
    NewWorldFolder(const std::filesystem::path& folder, const WriteGuard& guard);
    NewWorldFolder(const NewWorldFolder&) = delete;
    NewWorldFolder& operator=(const NewWorldFolder&) = delete;
    ~NewWorldFolder();

    /// Returns an empty working folder, which is removed afterwards.
    std::filesystem::path scratch() const { return folder_ / "world.sqlite.new"; }
    /// Moves in the closed world from `built`, and returns the writer's lock.
    FolderLock commit(const std::filesystem::path& built);

private:
    void removeLeftovers() const;

    std::filesystem::path folder_;
    bool existed_;
    FolderLock lock_;
    bool committed_ = false;
};

/// Throws if another writer holds the world's lock.
FolderLock lockForWriting(const std::filesystem::path& folder);

} // namespace terrane
