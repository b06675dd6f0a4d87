#pragma once

#include "landscape/options.hpp"

namespace terrane {

struct Course;
struct Station;
struct LaidCourse;
struct Laying;
struct Building;
class Earthworks;

/// Declares one kind of course. Its stored form, its command and its button follow from this.
struct CourseKind {
    /// Courses are laid in this order, each on the land that the earlier stages leave.
    enum class Stage : std::uint8_t { Lake, River, Path };

    /// Worlds store the id, so a released kind never changes.
    const char* id;
    /// The label names the step in the history.
    const char *label, *button, *icon, *help;
    Stage stage;
    SettingSpecs (*settings)();
    /// Works out the course's line and levels.
    std::vector<Station> (*lay)(const Course&, Laying&);
    /// Says what it asks of the ground, before the generator runs.
    void (*shape)(const LaidCourse&, Earthworks&);
    /// Writes its blocks, after the covers. It may be null.
    void (*build)(const LaidCourse&, Building&);

    /// Water cuts the land around it back to about this many metres of rise for each metre.
    float cutSlope = 0;

    bool isWater() const { return stage != Stage::Path; }
    /// A lake is drawn as a stroke is, and may be one dab.
    bool needsLength() const { return stage != Stage::Lake; }
};

// Each is defined in `courses/`.
extern const CourseKind lakes, rivers, roads, walls, tunnels;
inline constexpr std::array courseKinds{&lakes, &rivers, &roads, &walls, &tunnels};

/// A lake, a river or a path, as it is stored: the points that its maker drew, and no heights.
struct Course {
    static constexpr std::size_t maxPoints = 4096;
    static constexpr double maxLength = 200'000;
    /// Cuttings and embankments reach at most this far from a course's edge.
    static constexpr int skirt = 64;

    const CourseKind* kind;
    std::vector<glm::ivec2> points;
    Options options;

    bool operator==(const Course&) const = default;
    /// Returns how far from its laid line the course changes anything.
    int reach() const;
    /// Returns how far from their feet its objects reach. The options must be loaded.
    int objectReach() const { return options.objects().reach(); }
    Area bounds() const;
    Result<> validate() const;
};

} // namespace terrane
