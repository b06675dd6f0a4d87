#pragma once

// Stored worlds use version 1, so nothing in this folder may change what it generates.

#include "heightmap/relief.hpp"
#include "heightmap/v1/dressing.hpp"

#include <terrane/generator.hpp>

namespace heightmap::v1 {

using namespace terrane::sdk;

/// Maps a sample to a y.
struct Stretch {
    double offset = 0, factor = 0;

    /// Adds half a voxel, since the result is rounded down later.
    float operator()(float sample) const { return static_cast<float>(offset + factor * sample + 0.5); }
};

class Heightmap {
public:
    static constexpr Description description{"heightmap", "Heightmap", 1,
                                             "Land from a picture or an elevation file, whose first pixel is at 0, 0."};
    static constexpr std::array settings{
        fileSetting("file", "File", "*.png|*.tif|*.tiff|*.raw|*.r16|*.r32|*.hgt", "A PNG, a GeoTIFF or raw samples."),
        integerSetting("min_y", "Lowest ground", "58", -2016, 2015, "The y that the bottom of the range goes to."),
        integerSetting("max_y", "Highest ground", "250", -2016, 2015, "The y that the top of the range goes to."),
        choiceSetting("range", "Range", "data", "data|full|metres",
                      "From the file's lowest to its highest sample, or from black to white. With metres, a sample is "
                      "the height above the sea."),
        numberSetting("scale", "Scale", "1", 0.05, 1000, "Metres from one pixel to the next."),
        integerSetting("sea_level", "Sea level", "62", -2016, 2015, "The y of the top layer of water."),
        numberSetting("snow_line", "Snow line", "0.72", 0, 2, "From 0 at the sea to 1 at the summit."),
        numberSetting("trees", "Trees", "1", 0, 2, "How densely trees grow."),
        advanced(choiceSetting("encoding", "Encoding", "auto",
                               "auto|grey|terrarium|terrain-rgb|u8|u16le|u16be|i16be|f32",
                               "How a colour picture holds heights, or how a raw file does.")),
        advanced(integerSetting("width", "Raw width", "0", 0, 1000000,
                                "Samples in a row of a raw file; 0 for a square one.")),
        advanced(choiceSetting("voids", "Voids", "fill", "fill|lowest",
                               "Gaps in the data are filled in from around them, or lie as low as the lowest sample.")),
    };
    static constexpr int guideReach = common::guideReachWithTrees;

    explicit Heightmap(const Setup& setup);

    void fill(Tile& tile) const;
    /// Starts south of the middle, looking north.
    Spawn spawn() const { return {lastX_ / 2, lastZ_ * 3 / 4, 0}; }
    std::uint64_t fingerprint(int x0, int z0, int x1, int z1) const noexcept;

private:
    bool reaches(int x0, int z0, int x1, int z1) const;
    Spot survey(double x, double z) const;

    std::shared_ptr<const Relief> relief_;
    double scale_;
    Stretch stretch_;
    float summit_;
    Dressing dressing_;
    int lastX_ = 0, lastZ_ = 0;
};

} // namespace heightmap::v1
