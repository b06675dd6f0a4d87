// Rain runs downhill over a grid of the land. Streams cut by the stream power law, solved implicitly as Braun and
// Willett do, so that no bed sinks below the one that it flows into. The valleys' sides then slide in.

#include "landscape/brush_kernel.hpp"
#include "landscape/relief.hpp"

#include <queue>
#include <ranges>

namespace terrane {
namespace {

class Drainage {
public:
    Drainage(const Lattice& lattice, LandReader& land)
        : lattice_(lattice), width_(lattice.width()), isOutlet_(lattice.size()), cuts_(lattice.size())
    {
        const std::vector<Spot> spots = land.over(lattice);
        const Places places = lattice.places();
        // Water on an even slope would run in straight lines without these bumps.
        bumps_ = layerNoise(places.x, places.z, 14.0 * lattice.step, 61);
        for (std::size_t at = 0; at < spots.size(); ++at) {
            const glm::ivec2 cell = lattice.cellAt(at);
            isOutlet_[at] =
                spots[at].isWet() || !spots[at].hasGround() || !lattice.cells.grownBy(-1).touches({cell, cell});
            heights_.push_back(std::max(spots[at].ground, spots[at].water));
        }
        // The steeper the slope, the higher a bump must be to turn the water.
        for (std::size_t at = 0; at < spots.size(); ++at) {
            const auto riseAlong = [&](std::ptrdiff_t offset) {
                return std::abs(heights_[at + offset] - heights_[at - offset]);
            };
            const float rise =
                isOutlet_[at] ? 0 : std::min(riseAlong(1) + riseAlong(width_), 3.0f * static_cast<float>(lattice.step));
            bumps_[at] *= 0.6f * static_cast<float>(lattice.step) + 1.5f * rise;
        }
    }

    Field erode(float depth) &&
    {
        constexpr int passes = 5;
        for (int pass = 1; pass <= passes; ++pass) {
            route();
            incise(depth * static_cast<float>(pass) / passes);
            slump();
        }
        return {lattice_, std::move(cuts_)};
    }

private:
    std::array<std::ptrdiff_t, 8> offsets() const
    {
        return {-width_ - 1, -width_, -width_ + 1, -1, 1, width_ - 1, width_, width_ + 1};
    }
    static float lengthOf(std::size_t offset)
    {
        return (0b10100101 >> offset & 1) != 0 ? std::numbers::sqrt2_v<float> : 1;
    }

    /// Floods the land from its outlets, which orders the cells upstream, and lets water through every hollow.
    void route()
    {
        using Entry = std::pair<float, std::uint32_t>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> rising;
        const float deepestBump = 6 * static_cast<float>(lattice_.step);
        std::vector<float> levels(heights_.size(), HUGE_VALF);
        for (std::uint32_t at = 0; at < heights_.size(); ++at)
            if (isOutlet_[at])
                rising.emplace(levels[at] = heights_[at] - deepestBump, at);
        order_.clear();
        receivers_.resize(heights_.size());
        while (!rising.empty()) {
            const auto [level, at] = rising.top();
            rising.pop();
            float steepest = 0;
            for (const auto [way, offset] : offsets() | std::views::enumerate) {
                const auto next = static_cast<std::uint32_t>(at + offset);
                if (next >= levels.size())
                    continue;
                if (levels[next] == HUGE_VALF)
                    rising.emplace(levels[next] = std::max(heights_[next] - cuts_[next] + bumps_[next], level + 0.01f),
                                   next);
                if (const float slope = (level - levels[next]) / lengthOf(way); slope > steepest) {
                    steepest = slope;
                    receivers_[at] = next;
                }
            }
            if (!isOutlet_[at] && steepest > 0)
                order_.push_back(at);
        }
    }

    void incise(float depth)
    {
        std::vector<float> areas(heights_.size(), 1);
        for (const std::uint32_t at : order_ | std::views::reverse)
            areas[receivers_[at]] += areas[at];
        // A stream that drains this many cells cuts to the full depth.
        const float largeArea = static_cast<float>(heights_.size()) / 240;
        for (const std::uint32_t at : order_) {
            const float power = 0.08f * std::sqrt(areas[at]);
            const float drop = heights_[at] - cuts_[at] - (heights_[receivers_[at]] - cuts_[receivers_[at]]);
            const float limit = depth * std::sqrt(std::min((areas[at] - 1) / largeArea, 1.0f));
            cuts_[at] = std::max(cuts_[at], std::min(cuts_[at] + drop * power / (1 + power), limit));
        }
    }

    void slump()
    {
        const float shallower = 0.55f * static_cast<float>(lattice_.step);
        const auto slide = [&](std::uint32_t at) {
            for (const auto [way, offset] : offsets() | std::views::enumerate)
                // A bank never slides below the bed beside it.
                cuts_[at] = std::max(cuts_[at], std::min(cuts_[at + offset] - shallower * lengthOf(way),
                                                         heights_[at] - heights_[at + offset] + cuts_[at + offset]));
        };
        std::ranges::for_each(order_, slide);
        std::ranges::for_each(order_ | std::views::reverse, slide);
    }

    Lattice lattice_;
    std::ptrdiff_t width_;
    std::vector<bool> isOutlet_;
    std::vector<float> heights_, bumps_, cuts_;
    std::vector<std::uint32_t> order_, receivers_;
};

SettingSpecs erosionSettings()
{
    return {SettingSpec::integer("depth", "Depth", 30, 1, 512, "How deep the largest valleys may be cut, in metres")};
}

ResolvedStroke erodeLand(const LandStroke& stroke, LandReader& beneath)
{
    return {Drainage(Lattice::covering(stroke.bounds(), beneath.step()), beneath)
                .erode(static_cast<float>(stroke.options.number("depth")))};
}

void computeErosion(const ReliefInput& input, Relief& relief)
{
    const Places& places = input.sites.places();
    for (std::size_t at = 0; at < places.size(); ++at)
        relief.heights[at] = -input.resolved.cuts.at(places.x[at], places.z[at]);
}

constexpr ReliefType erosionRelief{ReliefType::Reads::Whole, computeErosion, erodeLand};

} // namespace

constexpr BrushType erodeBrush{.id = "erode",
                               .number = 10,
                               .help = "Cut valleys where rain would run off the land",
                               .mode = {"Erode Land", "Erode", "erode", "cut valleys"},
                               .roughness = 0,
                               .settings = erosionSettings,
                               .relief = &erosionRelief,
                               .apply = applyRelief};

} // namespace terrane
