#pragma once

#include "voxel/space.hpp"

#include <span>
#include <vector>

namespace terrane {

/// An optional value for each cell of 4 x 4 x 4 voxels in a column of chunks. A cell without one holds 0, and nothing
/// is stored until one has a value. Places have x and z within the column, and the world's y.
template <class Value>
struct Cells {
    static constexpr int side = 4;
    static constexpr int across = chunkSide / side;
    static constexpr int inLayer = across * across;
    static constexpr int inChunk = inLayer * across;

    int firstChunk = 0;
    /// The cells run along x, then z, then y.
    std::vector<Value> values{};

    bool operator==(const Cells&) const = default;
    bool empty() const { return values.empty(); }

    Value at(glm::ivec3 place) const
    {
        const std::size_t index = indexOf(place);
        return index < values.size() ? values[index] : Value();
    }
    /// Sets every cell that a vertical run touches. The run is clipped to the world's height.
    void fill(int x, int z, int low, int high, Value value, HeightRange height)
    {
        firstChunk = height.firstChunk();
        values.resize(static_cast<std::size_t>(height.chunkCount()) * inChunk);
        low = std::max(low, height.min);
        high = std::min(high, height.max);
        for (int y = low; y <= high; y = (y & -side) + side)
            values[indexOf({x, y, z})] = value;
    }

    /// Returns the cells with `convert` applied to each value.
    template <class Other>
    Cells<Other> converted(const auto& convert) const
    {
        Cells<Other> other{firstChunk};
        other.values.reserve(values.size());
        for (const Value value : values)
            other.values.push_back(value == Value() ? Other() : convert(value));
        return other;
    }

private:
    /// A place below the cells gives an index past their end.
    std::size_t indexOf(glm::ivec3 place) const
    {
        const std::ptrdiff_t layer = (place.y >> 2) - firstChunk * across;
        return static_cast<std::size_t>(layer * inLayer + (place.z >> 2) * across + (place.x >> 2));
    }
};

} // namespace terrane
