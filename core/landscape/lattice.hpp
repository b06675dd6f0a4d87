#pragma once

#include "landscape/area.hpp"

#include <algorithm>
#include <cmath>

namespace terrane {

/// Lists places by their x and z, in the form that noise and guides take.
struct Places {
    std::vector<double> x, z;

    std::size_t size() const { return x.size(); }
    glm::ivec2 operator[](std::size_t index) const { return {x[index], z[index]}; }
    void add(glm::dvec2 place)
    {
        x.push_back(place.x);
        z.push_back(place.y);
    }
};

/// A rectangle of the places whose x and z are multiples of `step`, which is a power of two. They are numbered in rows.
struct Lattice {
    /// The corners count steps.
    Area cells;
    int step;

    /// Returns the smallest lattice that spans an area.
    static Lattice covering(const Area& area, int step)
    {
        const int shift = std::countr_zero(static_cast<unsigned>(step));
        return {{area.min >> shift, (area.max + step - 1) >> shift}, step};
    }

    int width() const { return cells.max.x - cells.min.x + 1; }
    int height() const { return cells.max.y - cells.min.y + 1; }
    std::size_t size() const { return static_cast<std::size_t>(width()) * height(); }
    Area area() const { return {cells.min * step, cells.max * step}; }
    Lattice grownBy(int steps) const { return {cells.grownBy(steps), step}; }
    std::size_t indexOf(glm::ivec2 cell) const
    {
        return cell.x - cells.min.x + static_cast<std::size_t>(width()) * (cell.y - cells.min.y);
    }
    glm::ivec2 cellAt(std::size_t index) const { return cells.min + glm::ivec2(index % width(), index / width()); }
    /// Returns the indices of the four places beside one that is not on the border.
    std::array<std::size_t, 4> neighboursOf(std::size_t index) const
    {
        return {index - 1, index + 1, index - width(), index + width()};
    }

    /// Calls `visit(cell)` for each place, in order.
    void forEach(const auto& visit) const
    {
        for (int z = cells.min.y; z <= cells.max.y; ++z)
            for (int x = cells.min.x; x <= cells.max.x; ++x)
                visit(glm::ivec2(x, z));
    }

    Places places() const
    {
        Places all;
        all.x.reserve(size());
        all.z.reserve(size());
        forEach([&](glm::ivec2 cell) { all.add(cell * step); });
        return all;
    }
};

/// Holds a number for each place of a lattice.
struct Field {
    Lattice lattice{{}, 1};
    std::vector<float> values{};

    /// Interpolates between the places, and is exact at them. Outside the lattice, it gives the border's value.
    float at(double x, double z) const
    {
        const auto& [first, last] = lattice.cells;
        const glm::dvec2 place =
            glm::clamp(glm::dvec2(x, z) / static_cast<double>(lattice.step), glm::dvec2(first), glm::dvec2(last));
        const glm::ivec2 low(glm::floor(place));
        const glm::ivec2 high = glm::min(low + 1, last);
        const glm::vec2 share(place - glm::dvec2(low));
        const auto inRow = [&](int row) {
            const float west = values[lattice.indexOf({low.x, row})];
            return west + share.x * (values[lattice.indexOf({high.x, row})] - west);
        };
        const float north = inRow(low.y);
        return north + share.y * (inRow(high.y) - north);
    }
};

} // namespace terrane
