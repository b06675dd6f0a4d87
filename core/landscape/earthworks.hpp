#pragma once

#include "landscape/guides.hpp"
#include "landscape/route.hpp"

namespace terrane {

/// Plans what lakes, rivers and paths do to the ground and the water of a lattice. The generator is asked to follow the
/// plan, so that it dresses the new slopes, and the places that must be exact are then put right.
class Earthworks {
public:
    /// Describes a lake or a river. Slopes are in metres of rise for each metre.
    struct Channel {
        float depth;
        /// The bed reaches its depth over this part of the half width.
        float shelf;
        /// The shore lies up to this part of the half width further in.
        float roughness;
        float fillSlope;
        const Mix* bed;
    };

    /// The border of the lattice only serves as the neighbours of the rest. `courses` lists all that will be added.
    Earthworks(const Lattice& lattice, std::vector<Spot> beneath, std::span<const LaidCourse> courses);

    /// Returns how low a lake or a river may have cut the land within `margin` of a place, or infinity out of its
    /// reach.
    static float lowestCutBy(const LaidCourse& water, glm::dvec2 place, float margin);

    /// Only the places that are allowed are changed by the courses that follow. An empty list allows all.
    void limitTo(std::vector<bool> allowed) { allowed_ = std::move(allowed); }
    /// All water comes before any path.
    void addWater(const LaidCourse& laid, const Channel& channel);
    void addRoad(const LaidCourse& laid);
    /// Keeps trees and objects off a path, but for the parts that lie more than `cover` below the ground.
    void reserve(const LaidCourse& laid, std::optional<float> cover);
    void settle();

    // These need a settled plan.
    void addTo(Guides& guides) const;
    /// Takes the place of `addTo` for a tile that is made already, by having `enforce` move all of its ground.
    void makeAllExact();
    /// The tile must lie within the lattice, at its step.
    void enforce(TileEditor& tile) const;
    void describe(const TileRequest& request, Survey& survey) const;

private:
    /// Collects what the courses of one stage ask of a place.
    struct Demand {
        float atLeast = -HUGE_VALF, atMost = HUGE_VALF;
        /// A bank must be this high, whatever else is cut.
        float bank = -HUGE_VALF;
        /// These are the level of the water or the road here, if any, and the bed's or how far inside the road it is.
        float level = HUGE_VALF, bed = HUGE_VALF;
        bool isBridge = false;
    };
    struct Plot {
        std::int16_t ground, water;
        const Mix* bed = nullptr;
        bool isOwnWater = false, isExact = false, isRoad = false, isTaken = false, losesTrees = false;
    };

    bool allows(std::size_t at) const { return allowed_.empty() || allowed_[at]; }
    /// Returns how far out a slope from this level can still meet any of the ground.
    float skirtOf(float level, float cutSlope, float fillSlope) const;
    void measureGround();
    void settleWater();
    void settleRoads();
    void sealBanks();
    void slopeGround(std::size_t at);
    void enforceAt(TileEditor& tile, int pillar, std::size_t at) const;

    Lattice lattice_;
    std::vector<Spot> beneath_;
    std::vector<Plot> plots_;
    std::vector<Demand> demands_;
    std::vector<bool> allowed_;
    /// These bound the ground, and whatever may be heaped on it.
    float lowest_ = HeightRange::highest, highest_ = HeightRange::lowest;
    bool isWaterSettled_ = false;
};

} // namespace terrane
