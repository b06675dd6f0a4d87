#pragma once

#include "stream/mesh_outbox.hpp"

#include <map>
#include <set>

namespace terrane {

/// What the pool is measured against: each chunk gets a whole power-of-two buffer, the smallest free one that fits.
/// Only the sizes are kept.
class BufferPerChunk {
public:
    void apply(const MeshUpdate& update)
    {
        const auto key = update.key();
        if (const auto old = held_.extract(key))
            free_.insert(old.mapped());
        const std::size_t bytes = std::span(update.mesh.quads).size_bytes();
        if (bytes == 0)
            return;
        if (const auto fit = free_.lower_bound(bytes); fit != free_.end()) {
            held_[key] = free_.extract(fit).value();
            return;
        }
        reservedBytes_ += held_[key] = std::bit_ceil(bytes);
        ++buffersCreated_;
    }

    std::size_t reservedBytes() const { return reservedBytes_; }
    std::size_t buffersCreated() const { return buffersCreated_; }

private:
    std::map<std::tuple<int, int, int, int>, std::size_t> held_;
    std::multiset<std::size_t> free_;
    std::size_t reservedBytes_ = 0, buffersCreated_ = 0;
};

} // namespace terrane
