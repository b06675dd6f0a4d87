#pragma once

#include "datapack/density/node.hpp"

#include <memory>

namespace terrane::worldgen {

/// Keeps something for those nodes of a graph that are asked for. A graph is large, and each use touches a part of it.
template <class Entry>
class LaneStore {
public:
    explicit LaneStore(std::size_t nodeCount) : entries_(nodeCount) {}

    /// The reference stays valid.
    Entry& operator[](NodeId node)
    {
        Entry*& entry = entries_[node];
        if (entry == nullptr) [[unlikely]]
            entry = allocate();
        return *entry;
    }

private:
    static constexpr std::size_t pageSize = 16;

    Entry* allocate()
    {
        if (used_ % pageSize == 0)
            pages_.push_back(std::make_unique<std::array<Entry, pageSize>>());
        return &(*pages_.back())[used_++ % pageSize];
    }

    std::vector<Entry*> entries_;
    std::vector<std::unique_ptr<std::array<Entry, pageSize>>> pages_;
    std::size_t used_ = 0;
};

} // namespace terrane::worldgen
