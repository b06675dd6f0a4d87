#pragma once

#include <terrane/random.hpp>

#include <glm/glm.hpp>

#include <array>
#include <map>
#include <string>

namespace terrane {

/// Builds a small object from limbs and lumps. Its foot is at the origin, and nothing is drawn beneath that.
class Sculpture {
public:
    explicit Sculpture(std::uint64_t seed) : random_(seed, 0, 0) {}

    double between(double low, double high) { return low + (high - low) * random_.unit(); }
    /// Returns a level direction, at a part of a whole turn.
    static glm::dvec3 heading(double turns);

    void set(glm::dvec3 place, const std::string& state);
    /// Draws wood such as "oak" along a line, with its grain. Its blocks touch face to face.
    void limb(glm::dvec3 from, glm::dvec3 to, const std::string& wood);
    /// Fills what is empty of an ellipsoid with a ragged skin.
    void lump(glm::dvec3 centre, glm::dvec3 radii, const std::string& state, double raggedness = 0.3);
    void crown(glm::dvec3 centre, glm::dvec3 radii, const std::string& wood) { lump(centre, radii, leavesOf(wood)); }
    /// Puts a block on a share of the tops of the blocks that are there.
    void dress(const std::string& state, double share);
    /// Swaps a share of the blocks for another.
    void speckle(const std::string& state, double share);

    static std::string leavesOf(const std::string& wood) { return wood + "_leaves[persistent=true]"; }

    /// Returns a Sponge schematic of version 2.
    std::string schematic() const;

private:
    using Place = std::array<int, 3>;

    sdk::Random random_;
    std::map<Place, std::string> blocks_;
};

} // namespace terrane
