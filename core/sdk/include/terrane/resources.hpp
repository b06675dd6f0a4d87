#pragma once

/// What a Setup loads or makes. Each is a light handle, which is valid for as long as the generator's instance.

#include "table.hpp"

#include <cassert>
#include <span>
#include <vector>

namespace terrane::sdk {

class Image {
public:
    explicit Image(const TerraneImage& image) : image_(copyTable<TerraneImage>(&image)) {}

    int width() const { return image_.width; }
    int height() const { return image_.height; }
    /// Beyond the image, its edge goes on.
    float pixel(int x, int y) const
    {
        const auto row = static_cast<std::size_t>(upTo(height() - 1, y));
        return image_.values[row * static_cast<std::size_t>(width()) + static_cast<std::size_t>(upTo(width() - 1, x))];
    }
    /// Levels are interpolated between whole places. A colour covers its place up to the next.
    float at(double x, double y) const
    {
        x = upTo<double>(width(), x);
        y = upTo<double>(height(), y);
        const int left = static_cast<int>(x);
        const int top = static_cast<int>(y);
        if (image_.kind == TERRANE_IMAGE_COLOURS)
            return pixel(left, top);
        const auto inRow = [&](int row) {
            return pixel(left, row) + static_cast<float>(x - left) * (pixel(left + 1, row) - pixel(left, row));
        };
        return inRow(top) + static_cast<float>(y - top) * (inRow(top + 1) - inRow(top));
    }
    void sample(std::span<const double> x, std::span<const double> y, std::span<float> out) const
    {
        assert(x.size() == out.size() && y.size() == out.size());
        for (std::size_t index = 0; index < out.size(); ++index)
            out[index] = at(x[index], y[index]);
    }

private:
    /// Negative numbers and NaN give 0.
    template <class Number>
    static Number upTo(Number limit, Number value)
    {
        if (value > limit)
            return limit;
        return value > 0 ? value : 0;
    }

    TerraneImage image_;
};

class Object {
public:
    explicit Object(const TerraneObject& object) : object_(&object) {}

    /// A tile must place every object whose foot lies within this many metres of its columns.
    int reach() const { return object_->reach; }
    int height() const { return object_->height; }
    const TerraneObject* table() const { return object_; }

private:
    const TerraneObject* object_;
};

class Scatter {
public:
    struct Places {
        std::vector<double> x, z;
    };

    explicit Scatter(const TerraneScatter& scatter) : scatter_(&scatter) {}

    /// Returns the places in a square metre.
    double density() const { return scatter_->density; }
    /// The rectangle is inclusive. Throws if it is large enough for over a million places.
    Places within(int x0, int z0, int x1, int z1) const
    {
        Places places;
        for (std::size_t capacity = 256;;) {
            places.x.resize(capacity);
            places.z.resize(capacity);
            const std::size_t count =
                scatter_->within(scatter_, x0, z0, x1, z1, capacity, places.x.data(), places.z.data());
            if (count == SIZE_MAX)
                throw Failure("that area has over a million scattered places; skip them in far tiles");
            if (count <= capacity) {
                places.x.resize(count);
                places.z.resize(count);
                return places;
            }
            capacity = count;
        }
    }

private:
    const TerraneScatter* scatter_;
};

} // namespace terrane::sdk
