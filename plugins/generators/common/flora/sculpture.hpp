#pragma once

// `terrain` 2 grows what this folder draws, so the results must not change.

#include <terrane/random.hpp>

#include <glm/vec3.hpp>

#include <array>
#include <string>
#include <vector>

namespace common {

/// Builds a small object from limbs and lumps. Its foot is at the origin, and nothing is drawn beneath that.
class Sculpture {
public:
    /// What lies further from the foot, or higher, is left out.
    static constexpr int maxReach = 15, maxHeight = 63;

    /// A vertical run of one of the states. Both ends are included.
    struct Run {
        int x, z, low, high;
        std::size_t state;
    };

    explicit Sculpture(std::uint64_t seed) : random_(seed, 0, 0) {}

    double between(double low, double high) { return low + (high - low) * random_.unit(); }
    /// Returns a level direction, at about a part of a whole turn.
    static glm::dvec3 heading(double turns);

    void set(glm::dvec3 place, const std::string& state);
    /// Draws wood such as "oak" along a line. Its blocks touch face to face.
    void limb(glm::dvec3 from, glm::dvec3 to, const std::string& wood);
    /// Fills what is empty of an ellipsoid with a ragged skin.
    void lump(glm::dvec3 centre, glm::dvec3 radii, const std::string& state, double raggedness = 0.3);
    /// Works like `lump`, with leaves, and is flatter below than above.
    void crown(glm::dvec3 centre, glm::dvec3 radii, const std::string& wood);
    /// Puts a block on a share of the tops of the blocks that are there.
    void dress(const std::string& state, double share);
    /// Swaps a share of the blocks for another.
    void speckle(const std::string& state, double share);
    /// Lets a share of the leaves at the rim hang down by up to some metres.
    void droop(const std::string& wood, double share, double metres);

    static std::string leavesOf(const std::string& wood) { return wood + "_leaves[persistent=true]"; }

    const std::vector<std::string>& states() const { return states_; }
    std::vector<Run> runs() const;

private:
    static constexpr int side = 2 * maxReach + 1;
    /// Holds a word for each pillar, with a bit for each height.
    using Pillars = std::array<std::uint64_t, std::size_t{side} * side>;

    Pillars& pillarsOf(const std::string& state);
    void fillEmpty(glm::dvec3 centre, glm::dvec3 radii, double below, const std::string& state, double raggedness);
    void overwrite(std::size_t pillar, std::uint64_t bits, Pillars& own);

    terrane::sdk::Random random_;
    std::vector<std::string> states_;
    std::vector<Pillars> pillars_;
    Pillars occupied_{};
};

} // namespace common
