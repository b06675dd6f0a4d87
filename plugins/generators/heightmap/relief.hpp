#pragma once

#include "formats/images/elevation.hpp"

#include <memory>

namespace heightmap {

/// Samples an elevation file anywhere, with its voids filled. Places are in pixels. Every version's output depends on
/// this class.
class Relief {
public:
    struct Source {
        std::filesystem::path file;
        terrane::ElevationOptions options;
        terrane::Elevation (*read)(const std::filesystem::path&, const terrane::ElevationOptions&);
        /// Voids that are not filled lie as low as the lowest sample.
        bool fillsVoids;
        /// Dropped outliers become voids.
        bool dropsOutliers = false;

        bool operator==(const Source&) const = default;
    };
    /// Shares a relief while it is in use and its files are unchanged, so that changing a setting reads nothing.
    static std::shared_ptr<const Relief> of(const Source& source);

    explicit Relief(const Source& source);

    int width() const { return image_.width; }
    int height() const { return image_.height; }
    terrane::ValueRange range() const { return range_; }
    std::optional<terrane::ValueRange> fullRange() const { return image_.fullRange; }
    double pixelAspect() const { return image_.pixelAspect; }
    const std::vector<std::string>& warnings() const { return image_.warnings; }

    /// The surface passes through the samples, and never overshoots the four around a place.
    float at(double x, double z) const;
    /// Hashes every sample that affects `at` within a rectangle, and a few more.
    std::uint64_t digest(double x0, double z0, double x1, double z1) const;

private:
    static constexpr int squareSide = 32;

    void digestSquares();

    terrane::Elevation image_;
    terrane::ValueRange range_;
    /// Holds a summed-area table of the squares' digests.
    std::vector<std::uint64_t> sums_;
    std::size_t cornersInRow_ = 0;
};

} // namespace heightmap
