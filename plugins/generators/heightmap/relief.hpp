#pragma once

#include "formats/images/elevation.hpp"

#include <memory>

namespace heightmap {

/// An elevation file without voids, to be sampled anywhere. Places are in pixels. Every version's land depends on it.
class Relief {
public:
    struct Source {
        std::filesystem::path file;
        terrane::ElevationOptions options;
        terrane::Elevation (*read)(const std::filesystem::path&, const terrane::ElevationOptions&);
        /// Otherwise they lie as low as the lowest sample.
        bool fillsVoids;
        /// Whether they become voids.
        bool dropsOutliers = false;

        bool operator==(const Source&) const = default;
    };
    /// Shared for as long as it is in use and its files stay the same, so that changing a setting reads nothing.
    static std::shared_ptr<const Relief> of(const Source& source);

    explicit Relief(const Source& source);

    int width() const { return image_.width; }
    int height() const { return image_.height; }
    terrane::ValueRange range() const { return range_; }
    std::optional<terrane::ValueRange> fullRange() const { return image_.fullRange; }
    double pixelAspect() const { return image_.pixelAspect; }
    const std::vector<std::string>& warnings() const { return image_.warnings; }

    /// It passes through the samples, and never overshoots the four around it.
    float at(double x, double z) const;
    /// Of all that decides `at` within a rectangle, and a little more.
    std::uint64_t digest(double x0, double z0, double x1, double z1) const;

private:
    static constexpr int patchSide = 32;

    void digestPatches();

    terrane::Elevation image_;
    terrane::ValueRange range_;
    /// For each corner between patches, the sum of the digests of those to its north-west.
    std::vector<std::uint64_t> sums_;
    std::size_t cornersInRow_ = 0;
};

} // namespace heightmap
