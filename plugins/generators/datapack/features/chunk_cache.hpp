#pragma once

#include "datapack/features/chunk_features.hpp"

#include <list>

namespace terrane::worldgen::features {

/// Keeps the features of recent chunks, each of which four tiles need. Any thread may use it.
class ChunkCache {
public:
    static constexpr std::size_t maxBytes = std::size_t{48} << 20;

    /// Holds all that a chunk's features depend on.
    struct Key {
        int x, z, maxY;
        bool surfaceOnly;
        /// These are the keys of the tiles under its site.
        std::array<std::uint64_t, 4> tiles;

        auto operator<=>(const Key&) const = default;
    };

    /// Returns null if the chunk is not kept.
    std::shared_ptr<const ChunkFeatures> find(const Key& key)
    {
        const std::scoped_lock lock(mutex_);
        const auto found = places_.find(key);
        if (found == places_.end())
            return nullptr;
        recent_.splice(recent_.begin(), recent_, found->second);
        return found->second->second;
    }

    void keep(const Key& key, const std::shared_ptr<const ChunkFeatures>& chunk)
    {
        const std::scoped_lock lock(mutex_);
        if (places_.contains(key))
            return;
        recent_.emplace_front(key, chunk);
        places_[key] = recent_.begin();
        for (bytes_ += bytesOf(*chunk); bytes_ > maxBytes; recent_.pop_back()) {
            bytes_ -= bytesOf(*recent_.back().second);
            places_.erase(recent_.back().first);
        }
    }

private:
    using List = std::list<std::pair<Key, std::shared_ptr<const ChunkFeatures>>>;

    static std::size_t bytesOf(const ChunkFeatures& chunk)
    {
        constexpr std::size_t bookkeeping = 1024;
        return bookkeeping + chunk.writes.capacity() * sizeof(Write) +
               chunk.blobs.capacity() * sizeof(ChunkFeatures::Blob);
    }

    std::mutex mutex_;
    /// The most recently used come first.
    List recent_;
    std::map<Key, List::iterator> places_;
    std::size_t bytes_ = 0;
};

} // namespace terrane::worldgen::features
