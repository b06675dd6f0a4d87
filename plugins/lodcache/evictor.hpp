#pragma once

#include "lodcache/storage.hpp"

#include <atomic>
#include <mutex>
#include <unordered_set>

namespace lodcache {

/// Keeps a storage within its size limit by evicting the least recently used records, of any generator. It is
/// thread-safe, and lets the storage's exceptions through.
class Evictor {
public:
    Evictor(Storage& storage, std::uint64_t limit, bool keepUsed)
        : storage_(storage), limit_(limit), keepUsed_(keepUsed)
    {
    }

    void recordUse(const std::string& name);
    /// Returns false if there is no room.
    bool put(const std::string& name, std::string_view record);
    void discard(const std::string& name, std::uint64_t bytes);

    void measure();
    void trim();
    void clear();

    std::uint64_t entries() const { return entries_; }
    std::uint64_t bytes() const { return bytes_; }

private:
    std::vector<Storage::Entry> recount();
    void makeRoom(std::uint64_t bytes);
    void remove(const Storage::Entry& entry);

    Storage& storage_;
    const std::uint64_t limit_;
    const bool keepUsed_;
    std::atomic<std::uint64_t> entries_ = 0, bytes_ = 0;

    std::mutex mutex_;
    /// Recounting is how other processes' writes are noticed.
    std::uint64_t bytesUntilRecount_ = 0;
    std::unordered_set<std::string> used_;
};

} // namespace lodcache
