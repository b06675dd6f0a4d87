#pragma once

#include <sqlite3.h>

#include <functional>
#include <map>
#include <mutex>
#include <string>

namespace terrane::testing {

/// Replaces SQLite's default file system for its lifetime, so that a test can watch the disk or make it fail.
/// Databases opened in that time must be closed before this object is destroyed.
class FaultyDisk {
public:
    FaultyDisk()
    {
        self() = this;
        vfs_.zName = "faulty";
        vfs_.xOpen = open;
        sqlite3_vfs_register(&vfs_, 1);
    }
    FaultyDisk(const FaultyDisk&) = delete;
    FaultyDisk& operator=(const FaultyDisk&) = delete;
    ~FaultyDisk()
    {
        sqlite3_vfs_unregister(&vfs_);
        sqlite3_vfs_register(real_, 1);
    }

    /// Both callbacks receive the file's path.
    std::function<void(const std::string&)> afterWrite = [](const std::string&) {};
    std::function<void(const std::string&)> afterSync = [](const std::string&) {};
    /// A write-ahead log needs shared memory, which some network folders lack.
    bool hasSharedMemory = true;
    bool isFull = false;

private:
    struct File {
        std::string path;
        const sqlite3_io_methods* real;
        sqlite3_io_methods methods;
        bool isReadOnly;
    };

    static FaultyDisk*& self()
    {
        static FaultyDisk* instance = nullptr;
        return instance;
    }
    static File& fileOf(sqlite3_file* file)
    {
        const std::scoped_lock lock(self()->mutex_);
        return self()->files_[file];
    }

    static int open(sqlite3_vfs* /*system*/, const char* path, sqlite3_file* file, int flags, int* outFlags)
    {
        const int status = self()->real_->xOpen(self()->real_, path, file, flags, outFlags);
        if (status != SQLITE_OK)
            return status;
        File& wrapped =
            fileOf(file) = {path ? path : "", file->pMethods, *file->pMethods, (flags & SQLITE_OPEN_READONLY) != 0};
        wrapped.methods.xWrite = [](sqlite3_file* target, const void* bytes, int count, sqlite3_int64 offset) {
            const int written =
                self()->isFull ? SQLITE_FULL : fileOf(target).real->xWrite(target, bytes, count, offset);
            self()->afterWrite(fileOf(target).path);
            return written;
        };
        wrapped.methods.xSync = [](sqlite3_file* target, int how) {
            const int synced = fileOf(target).real->xSync(target, how);
            self()->afterSync(fileOf(target).path);
            return synced;
        };
        wrapped.methods.xShmMap = [](sqlite3_file* target, int page, int size, int extends, void volatile** memory) {
            return self()->isFull && !fileOf(target).isReadOnly
                       ? SQLITE_IOERR_SHMSIZE
                       : fileOf(target).real->xShmMap(target, page, size, extends, memory);
        };
        if (!self()->hasSharedMemory)
            wrapped.methods.iVersion = 1;
        file->pMethods = &wrapped.methods;
        return status;
    }

    sqlite3_vfs* real_ = sqlite3_vfs_find(nullptr);
    sqlite3_vfs vfs_ = *real_;
    std::mutex mutex_;
    std::map<sqlite3_file*, File> files_;
};

} // namespace terrane::testing
