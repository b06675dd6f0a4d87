#pragma once

#include "tile.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>

namespace terrane::sdk {

/// Slow work that covers many tiles, such as erosion. Each region is computed once, by the first thread that needs it,
/// and shared between threads and steps. The least recently used are forgotten, so equal places must give equal
/// results.
template <class Region>
class Regions {
public:
    explicit Regions(std::size_t maxKept) : maxKept_(maxKept) {}

    /// `compute(progress)` returns the region at x, z. It should call `progress()` every second or so, which tells the
    /// host that neither `tile` nor those waiting for the same region are stuck. `tile` may be null.
    std::shared_ptr<const Region> get(int x, int z, const Tile* tile, const auto& compute) const
    {
        const std::shared_ptr<Entry> entry = find({x, z});
        std::unique_lock lock(entry->mutex);
        for (unsigned seen = entry->advances; entry->computing;) {
            entry->finished.wait_for(lock, std::chrono::milliseconds(20));
            if (const unsigned now = entry->advances; tile && now != seen) {
                seen = now;
                tile->progress();
            }
        }
        if (entry->region)
            return entry->region;

        Turn turn(*entry, lock);
        const auto progress = [&] {
            ++entry->advances;
            if (tile)
                tile->progress();
        };
        turn.result = std::make_shared<const Region>(compute(progress));
        progress();
        return turn.result;
    }

private:
    struct Entry {
        std::mutex mutex;
        std::condition_variable finished;
        bool computing = false;
        std::atomic<unsigned> advances = 0;
        std::shared_ptr<const Region> region;
        std::uint64_t lastUse = 0;
    };

    /// One thread's attempt to compute a region. If it throws, the next thread tries.
    class Turn {
    public:
        Turn(Entry& entry, std::unique_lock<std::mutex>& lock) : entry_(entry)
        {
            entry.computing = true;
            lock.unlock();
        }
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn()
        {
            const std::scoped_lock lock(entry_.mutex);
            entry_.region = result;
            entry_.computing = false;
            entry_.finished.notify_all();
        }

        std::shared_ptr<const Region> result;

    private:
        Entry& entry_;
    };

    std::shared_ptr<Entry> find(std::pair<int, int> place) const
    {
        const std::scoped_lock lock(mutex_);
        if (!entries_.contains(place)) {
            if (!entries_.empty() && entries_.size() >= maxKept_)
                forgetOldest();
            entries_[place] = std::make_shared<Entry>();
        }
        const std::shared_ptr<Entry>& entry = entries_[place];
        entry->lastUse = ++uses_;
        return entry;
    }

    void forgetOldest() const
    {
        auto oldest = entries_.begin();
        for (auto other = oldest; other != entries_.end(); ++other)
            if (other->second->lastUse < oldest->second->lastUse)
                oldest = other;
        entries_.erase(oldest);
    }

    std::size_t maxKept_;
    mutable std::mutex mutex_;
    mutable std::map<std::pair<int, int>, std::shared_ptr<Entry>> entries_;
    mutable std::uint64_t uses_ = 0;
};

} // namespace terrane::sdk
