#pragma once

#include <sqlite3.h>

#include <functional>
#include <map>
#include <mutex>
#include <string>

namespace terrane::testing {

/// While it lives, SQLite reaches its real files through this, so that a test can watch the disk or make it fail.
/// Databases that are opened meanwhile must be closed before it goes.
class FaultyDisk {
public:
    FaultyDisk()
    {
        self() = this;
        system_.zName = "faulty";
        system_.xOpen = open;
        sqlite3_vfs_register(&system_, 1);
    }
    FaultyDisk(const FaultyDisk&) = delete;
    FaultyDisk& operator=(const FaultyDisk&) = delete;
    ~FaultyDisk()
    {
        sqlite3_vfs_unregister(&system_);
        sqlite3_vfs_register(real_, 1);
    }

    /// These two are given the file's path.
    std::function<void(const std::string&)> afterWrite = [](const std::string&) {};
    std::function<void(const std::string&)> afterSync = [](const std::string&) {};
    /// A write-ahead log needs it, and some network folders lack it.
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
        File& ours =
            fileOf(file) = {path ? path : "", file->pMethods, *file->pMethods, (flags & SQLITE_OPEN_READONLY) != 0};
        ours.methods.xWrite = [](sqlite3_file* target, const void* bytes, int count, sqlite3_int64 offset) {
            const int written =
                self()->isFull ? SQLITE_FULL : fileOf(target).real->xWrite(target, bytes, count, offset);
            self()->afterWrite(fileOf(target).path);
            return written;
        };
        ours.methods.xSync = [](sqlite3_file* target, int how) {
            const int synced = fileOf(target).real->xSync(target, how);
            self()->afterSync(fileOf(target).path);
            return synced;
        };
        ours.methods.xShmMap = [](sqlite3_file* target, int page, int size, int extends, void volatile** memory) {
            return self()->isFull && !fileOf(target).isReadOnly
                       ? SQLITE_IOERR_SHMSIZE
                       : fileOf(target).real->xShmMap(target, page, size, extends, memory);
        };
        if (!self()->hasSharedMemory)
            ours.methods.iVersion = 1;
        file->pMethods = &ours.methods;
        return status;
    }

    sqlite3_vfs* real_ = sqlite3_vfs_find(nullptr);
    sqlite3_vfs system_ = *real_;
    std::mutex mutex_;
    std::map<sqlite3_file*, File> files_;
};

} // namespace terrane::testing
