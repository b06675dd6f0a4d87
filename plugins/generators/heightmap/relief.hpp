#pragma once

#include "decoded_copy.hpp"

#include <atomic>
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
        /// A large file's samples are kept in this folder, under a name that includes the generator's version.
        std::filesystem::path cacheFolder{};
        int version = 1;

        bool operator==(const Source&) const = default;
    };
    /// Shares a relief while it is in use and its files are unchanged, so that changing a setting reads nothing.
    static std::shared_ptr<const Relief> of(const Source& source);

    /// `stamp` stands for the files as they are now.
    Relief(Source source, std::uint64_t stamp);

    int width() const { return summary_.width; }
    int height() const { return summary_.height; }
    terrane::ValueRange range() const { return summary_.range; }
    std::optional<terrane::ValueRange> fullRange() const { return summary_.fullRange; }
    double pixelAspect() const { return summary_.pixelAspect; }
    const std::vector<std::string>& warnings() const { return summary_.warnings; }

    /// The surface passes through the samples, and never overshoots the four around a place.
    float at(double x, double z) const;
    /// Hashes every sample that affects `at` within a rectangle, and a few more.
    std::uint64_t digest(double x0, double z0, double x1, double z1) const;

private:
    /// Returns a row of samples, which is read from the decoded copy when it is first needed.
    const float* rowAt(int z) const;
    const float* loadRow(int z) const;
    /// Keeps all the samples, and points the rows at them.
    void keep(std::vector<float> samples) const;

    Source source_;
    std::uint64_t stamp_;
    std::filesystem::path copyFile_;
    Summary summary_;
    mutable std::vector<std::atomic<const float*>> rows_;

    mutable std::mutex loading_;
    mutable std::optional<DecodedCopy> copy_;
    mutable std::vector<std::vector<float>> kept_;
};

} // namespace heightmap
