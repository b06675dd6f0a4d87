#pragma once

#include "landscape/course.hpp"
#include "landscape/exact_math.hpp"

#include <glm/geometric.hpp>

namespace terrane {

/// One point of a laid course. It is plain bytes, so that it can be hashed.
struct Station {
    glm::dvec2 place;
    /// This is the y of the top block of water, or of the block that is walked on.
    float level = 0;
    float halfWidth = 0;
    /// A road runs over water here, or high over the land that leads to it.
    std::uint32_t isBridge = 0;
    /// Counts the stations from the last drawn point, so moving one point changes no station far from it.
    std::uint32_t number = 0;
};

/// Says where a place lies beside one segment of a route.
struct Nearness {
    /// This is the distance from the course's edge, and is negative inside.
    float gap = HUGE_VALF;
    float halfWidth = 0, level = 0;
    std::size_t segment = 0;
};

/// The line that a course takes over the land. Segment `n` runs from station `n` to the next. It is immutable.
class Route {
public:
    static constexpr double stationSpacing = 4;

    /// There must be at least two stations.
    explicit Route(std::vector<Station> stations);

    const std::vector<Station>& stations() const { return stations_; }
    /// Returns the metres from the start to a station.
    double lengthTo(std::size_t station) const { return lengths_[station]; }
    std::vector<std::size_t> segmentsTouching(const Area& area) const { return index_.touching(area); }
    bool isBridge(std::size_t segment) const
    {
        return stations_[segment].isBridge != 0 && stations_[segment + 1].isBridge != 0;
    }
    Nearness nearnessOf(std::size_t segment, glm::dvec2 place) const;

    /// Calls `visit(index, nearness)` for the places of a lattice that are within `margin` of a segment's edge.
    void forEachNear(std::size_t segment, const Lattice& lattice, float margin, const auto& visit) const
    {
        const Station& from = stations_[segment];
        const Station& to = stations_[segment + 1];
        const double reach = std::max(from.halfWidth, to.halfWidth) + margin + 0.5;
        const double step = lattice.step;
        const glm::ivec2 first =
            glm::max(glm::ivec2(glm::ceil((glm::min(from.place, to.place) - reach) / step)), lattice.cells.min);
        const glm::ivec2 last =
            glm::min(glm::ivec2(glm::floor((glm::max(from.place, to.place) + reach) / step)), lattice.cells.max);
        const Ruler ruler(from, to, segment);
        for (int z = first.y; z <= last.y; ++z)
            for (int x = first.x; x <= last.x; x += Ruler::runLength) {
                const Ruler::Run run = ruler.measureRun({x, z}, lattice.step);
                const std::size_t start = lattice.indexOf({x, z});
                for (int at = 0; at < std::min(Ruler::runLength, last.x - x + 1); ++at)
                    if (run.gaps[at] < margin)
                        visit(start + at, Nearness{run.gaps[at], run.halfWidths[at], run.levels[at], segment});
            }
    }

private:
    /// Measures places against one segment.
    class Ruler {
    public:
        static constexpr int runLength = 16;
        struct Run {
            std::array<float, runLength> gaps, halfWidths, levels;
        };

        Ruler(const Station& from, const Station& to, std::size_t segment);

        /// Measures cells in a row from `first` eastward, in vector code.
        Run measureRun(glm::ivec2 first, int step) const;

        Nearness measure(glm::dvec2 place) const
        {
            const glm::vec2 offset(place - origin_);
            const float share = clampToUnit((offset.x * run_.x + offset.y * run_.y) * perSquare_);
            const glm::vec2 aside = offset - share * run_;
            const float halfWidth =
                std::max(from_.halfWidth + share * (to_.halfWidth - from_.halfWidth), leastHalfWidth_);
            return {std::sqrt(aside.x * aside.x + aside.y * aside.y) - halfWidth, halfWidth,
                    from_.level + share * (to_.level - from_.level), segment_};
        }

    private:
        Run measureLanes(glm::ivec2 first, int step) const;

        Station from_, to_;
        std::size_t segment_;
        glm::dvec2 origin_;
        glm::vec2 run_;
        float perSquare_ = 0, leastHalfWidth_ = 0;
    };

    std::vector<Station> stations_;
    std::vector<double> lengths_;
    AreaIndex index_;
};

/// A course with the segments of its route that reach some area.
struct LaidCourse {
    const Course* course;
    std::shared_ptr<const Route> route;
    std::vector<std::size_t> segments;
    /// This is the position of its layer in the landscape's list.
    std::size_t layer = 0;

    /// Returns the nearest segment to each place of a lattice, among those within `margin` of it.
    std::vector<Nearness> nearestOn(const Lattice& lattice, float margin) const;
};

/// What a course is laid on. Failures throw Exception.
struct Laying {
    static constexpr int step = 4;

    LandReader land;
    /// These were laid earlier, and touch the course's bounds.
    std::vector<LaidCourse> earlier;

    /// Returns the level of the nearest earlier course that passes a test, and whose edge is within `margin` of a
    /// place.
    std::optional<float> levelOfEarlier(glm::dvec2 place, float margin, bool (*matches)(const CourseKind&)) const;
    /// Returns the level of the water within `margin` of a place, whether generated or laid.
    std::optional<float> waterAt(glm::dvec2 place, float margin);
    /// Returns the height of an earlier road at a place, or else exactly that of the ground or its water.
    std::optional<float> footingAt(glm::dvec2 place) const;
};

/// Returns stations along a course's points, with its settings `width`, `curve` and `meander`, and no levels.
std::vector<Station> stationsAlong(const Course& course, double spacing = Route::stationSpacing);
/// Returns how far a meander may stray from the drawn line.
double meanderReachOf(const Course& course);
/// Gives each station that has no level, which is NaN, that of the nearest one before it, or else after it.
void fillMissingLevels(std::span<Station> stations);

SettingSpec widthSetting(double initial, double minimum, double maximum);
SettingSpec curveSetting();

} // namespace terrane
