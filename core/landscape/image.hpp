#pragma once

#include "base/memo.hpp"

#include <glm/vec2.hpp>

#include <filesystem>
#include <vector>

namespace terrane {

/// A picture or a heightmap, as values from 0 for black or the lowest sample to 1 for white or the highest.
class Image {
public:
    /// Throws if the file cannot be read.
    explicit Image(const std::filesystem::path& file);
    /// `name` stands for the file in messages.
    static std::shared_ptr<const Image> read(const std::filesystem::path& file, std::string_view name);

    glm::ivec2 size() const { return size_; }
    /// Takes the values, row by row. A void is NaN.
    std::vector<float> takeValues() && { return std::move(values_); }
    /// Interpolates at a point that runs from 0,0 in the north-west corner to 1,1. Returns NaN outside and in voids.
    float at(glm::dvec2 point) const { return interpolate(values_, point); }
    /// Returns the pixels to the nearest edge between dark and light, which are negative in the dark.
    float edgeDistanceAt(glm::dvec2 point) const { return interpolate(edgeDistances_.get(), point); }

private:
    float interpolate(const std::vector<float>& values, glm::dvec2 point) const;
    std::vector<float> measureEdges() const;

    glm::ivec2 size_;
    std::vector<float> values_;
    Lazy<std::vector<float>> edgeDistances_{[this] { return measureEdges(); }};
};

} // namespace terrane
