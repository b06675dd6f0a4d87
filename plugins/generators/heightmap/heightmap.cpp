#include "dressing.hpp"
#include "relief.hpp"

#include <terrane/generator.hpp>

#include <algorithm>
#include <cmath>

namespace heightmap {
namespace {

using namespace common;
using namespace terrane::sdk;
using terrane::abortWith;

std::shared_ptr<const Relief> reliefOf(const Setup& setup)
{
    const std::string file = setup.text("file");
    if (file.empty()) {
        setup.warn("there is no land until the heightmap's File setting names a picture or an elevation file");
        return nullptr;
    }
    const terrane::ElevationOptions options{static_cast<terrane::ElevationOptions::Encoding>(setup.integer("encoding")),
                                            setup.integer("width")};
    const auto relief = terrane::attempt([&] { return Relief::of({file, options, setup.integer("voids") == 0}); });
    if (!relief)
        abortWith("{}: {}", file, relief.error().message);
    return *relief;
}

/// From a sample to a y.
struct Stretch {
    double offset = 0, factor = 0;

    static Stretch of(const Setup& setup, const Relief& relief)
    {
        const std::string_view range = setup.text("range");
        if (range == "metres")
            return {setup.number("sea_level"), 1};
        const double bottom = setup.number("min_y");
        const double top = setup.number("max_y");
        if (bottom > top)
            abortWith("min_y is {}, which is above max_y at {}", bottom, top);
        if (range == "full" && !relief.fullScale())
            abortWith("the file holds metres, which have no full scale; set range to data or metres");
        const double lowest = range == "full" ? 0 : relief.lowest();
        const double highest = range == "full" ? relief.fullScale().value_or(0) : relief.highest();
        const double factor = highest > lowest ? (top - bottom) / (highest - lowest) : 0;
        return {bottom - factor * lowest, factor};
    }

    /// Half a voxel more, since it is rounded down.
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
        choiceSetting("encoding", "Encoding", "auto", "auto|grey|terrarium|terrain-rgb|u8|u16le|u16be|i16be|f32",
                      "How a colour picture holds heights, or how a raw file does."),
        integerSetting("width", "Raw width", "0", 0, 1000000, "Samples in a row of a raw file; 0 for a square one."),
        choiceSetting("voids", "Voids", "fill", "fill|lowest",
                      "Gaps in the data are filled in from around them, or lie as low as the lowest sample."),
    };
    static constexpr int guideReach = guideReachWithTrees;

    explicit Heightmap(const Setup& setup)
        : relief_(reliefOf(setup)),
          scale_(setup.number("scale")),
          stretch_(relief_ ? Stretch::of(setup, *relief_) : Stretch()),
          summit_(relief_ ? stretch_(relief_->highest()) : 0),
          dressing_(setup, summit_)
    {
        if (!relief_)
            return;
        const auto lastOf = [&](int pixels) { return static_cast<int>(std::min(std::ceil(pixels * scale_) - 1, 3e7)); };
        lastX_ = lastOf(relief_->width());
        lastZ_ = lastOf(relief_->height());
        setup.bounds(0, 0, lastX_, lastZ_);
    }

    void fill(Tile& tile) const
    {
        if (!reaches(tile.x(0), tile.z(0), tile.x(Tile::side - 1), tile.z(Tile::side - 1)))
            return;
        const std::vector<Woods::Seedling> seedlings = dressing_.woods().seedlingsNear(tile);
        const Places places(tile, seedlings);
        const std::vector<SlopedGuide> guides = guidesAt(tile, places, 0);
        std::vector<Spot> spots(places.x.size());
        for (std::size_t at = 0; at < spots.size(); ++at) {
            Spot& spot = spots[at] = survey(places.x[at], places.z[at]);
            if (!guides.empty()) {
                spot.steepness = guides[at].steepness(spot.height, spot.steepness);
                spot.height = guides[at].height(spot.height);
                spot.painted = guides[at].guide;
            }
        }
        dressing_.lay(tile, places, seedlings, spots);
    }

    /// South of the middle, looking at it.
    Spawn spawn() const { return {lastX_ / 2, lastZ_ * 3 / 4, 0}; }

    std::uint64_t fingerprint(int x0, int z0, int x1, int z1) const noexcept
    {
        if (!reaches(x0, z0, x1, z1))
            return 0;
        const auto bitsOf = [](double number) { return std::bit_cast<std::uint64_t>(number); };
        const std::uint64_t whole =
            scramble(scramble(scramble(bitsOf(stretch_.offset)) + bitsOf(stretch_.factor)) + bitsOf(summit_));
        return whole + relief_->digest((x0 - margin) / scale_, (z0 - margin) / scale_, (x1 + margin) / scale_,
                                       (z1 + margin) / scale_);
    }

private:
    /// Covers trees, and the step that slopes are measured over.
    static constexpr int margin = guideReachWithTrees;

    bool reaches(int x0, int z0, int x1, int z1) const
    {
        return relief_ && x1 >= -margin && z1 >= -margin && x0 <= lastX_ + margin && z0 <= lastZ_ + margin;
    }

    Spot survey(double x, double z) const
    {
        constexpr float stride = 3;
        if (x < 0 || z < 0 || x > lastX_ || z > lastZ_)
            return {};
        const auto heightAt = [&](float dx, float dz) {
            return stretch_(relief_->at((x + dx) / scale_, (z + dz) / scale_));
        };
        const float here = heightAt(0, 0);
        const float alongX = (heightAt(stride, 0) - here) / stride;
        const float alongZ = (heightAt(0, stride) - here) / stride;
        return {.exists = true, .height = here, .steepness = std::sqrt(alongX * alongX + alongZ * alongZ)};
    }

    std::shared_ptr<const Relief> relief_;
    double scale_;
    Stretch stretch_;
    float summit_;
    Dressing dressing_;
    int lastX_ = 0, lastZ_ = 0;
};

} // namespace
} // namespace heightmap

TERRANE_EXPORT_GENERATORS(heightmap::Heightmap)
