#include "heightmap.hpp"

#include "reading.hpp"

#include <algorithm>
#include <cmath>

namespace heightmap::v1 {
namespace {

using namespace common;
using terrane::ErrorCode;
using terrane::throwError;

std::shared_ptr<const Relief> reliefOf(const Setup& setup)
{
    const std::string file = setup.text("file");
    if (file.empty()) {
        setup.warn("there is no land until the heightmap's File setting names a picture or an elevation file");
        return nullptr;
    }
    Relief::Source source{file, {}, readElevation, setup.integer("voids") == 0, false, setup.cacheFolder(), 1};
    source.options.set("encoding", setup.text("encoding"));
    source.options.width = setup.integer("width");
    const auto relief = terrane::attempt([&] { return Relief::of(source); });
    if (!relief)
        throwError(relief.error().code, "{}: {}", file, relief.error().message);
    return *relief;
}

Stretch stretchOf(const Setup& setup, const Relief& relief)
{
    const std::string_view range = setup.text("range");
    if (range == "metres")
        return {setup.number("sea_level"), 1};
    const double bottom = setup.number("min_y");
    const double top = setup.number("max_y");
    if (bottom > top)
        throwError(ErrorCode::Invalid, "min_y is {}, which is above max_y at {}", bottom, top);
    if (range == "full" && !relief.fullRange())
        throwError(ErrorCode::Invalid, "the file holds metres, which have no full scale; set range to data or metres");
    const double lowest = range == "full" ? 0 : relief.range().lowest;
    const double highest =
        range == "full" ? relief.fullRange().value_or(terrane::ValueRange()).highest : relief.range().highest;
    const double factor = highest > lowest ? (top - bottom) / (highest - lowest) : 0;
    return {bottom - factor * lowest, factor};
}

/// Covers trees, and the step that slopes are measured over.
constexpr int margin = guideReachWithTrees;

} // namespace

Heightmap::Heightmap(const Setup& setup)
    : relief_(reliefOf(setup)),
      scale_(setup.number("scale")),
      stretch_(relief_ ? stretchOf(setup, *relief_) : Stretch()),
      summit_(relief_ ? stretch_(relief_->range().highest) : 0),
      dressing_(setup, summit_)
{
    if (!relief_)
        return;
    const auto lastOf = [&](int pixels) { return static_cast<int>(std::min(std::ceil(pixels * scale_) - 1, 3e7)); };
    lastX_ = lastOf(relief_->width());
    lastZ_ = lastOf(relief_->height());
    setup.bounds(0, 0, lastX_, lastZ_);
}

void Heightmap::fill(Tile& tile) const
{
    if (!reaches(tile.x(0), tile.z(0), tile.x(Tile::side - 1), tile.z(Tile::side - 1)))
        return;
    const std::vector<Woods::Candidate> candidates = dressing_.woods().candidatesNear(tile);
    const Places places(tile, candidates);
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
    dressing_.fill(tile, places, candidates, spots);
}

std::uint64_t Heightmap::fingerprint(int x0, int z0, int x1, int z1) const noexcept
{
    if (!reaches(x0, z0, x1, z1))
        return 0;
    const auto bitsOf = [](double number) { return std::bit_cast<std::uint64_t>(number); };
    const std::uint64_t whole =
        scramble(scramble(scramble(bitsOf(stretch_.offset)) + bitsOf(stretch_.factor)) + bitsOf(summit_));
    return whole + relief_->digest((x0 - margin) / scale_, (z0 - margin) / scale_, (x1 + margin) / scale_,
                                   (z1 + margin) / scale_);
}

bool Heightmap::reaches(int x0, int z0, int x1, int z1) const
{
    return relief_ && x1 >= -margin && z1 >= -margin && x0 <= lastX_ + margin && z0 <= lastZ_ + margin;
}

Spot Heightmap::survey(double x, double z) const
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

} // namespace heightmap::v1
