#pragma once

#include "stream/mesh_outbox.hpp"

#include <map>
#include <set>

namespace terrane {

/// Simulates the pool's baseline, where each chunk gets the smallest free power-of-two buffer that fits.
/// Only the sizes are kept.
class BufferPerChunk {
public:
    void apply(const MeshUpdate& update)
    {
        const auto key = update.key();
        if (const auto old = used_.extract(key))
            free_.insert(old.mapped());
        const std::size_t bytes = std::span(update.mesh.quads).size_bytes();
        if (bytes == 0)
            return;
        if (const auto fit = free_.lower_bound(bytes); fit != free_.end()) {
            used_[key] = free_.extract(fit).value();
            return;
        }
        reservedBytes_ += used_[key] = std::bit_ceil(bytes);
        ++buffersCreated_;
    }

    std::size_t reservedBytes() const { return reservedBytes_; }
    std::size_t buffersCreated() const { return buffersCreated_; }

private:
    std::map<std::tuple<int, int, int, int>, std::size_t> used_;
    std::multiset<std::size_t> free_;
    std::size_t reservedBytes_ = 0, buffersCreated_ = 0;
};

} // namespace terrane
