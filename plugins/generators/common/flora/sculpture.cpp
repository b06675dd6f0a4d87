#include "sculpture.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>

namespace common {
namespace {

std::uint64_t bitsBetween(double low, double high)
{
    const int first = std::max(static_cast<int>(std::ceil(low)), 0);
    const int last = std::min(static_cast<int>(std::floor(high)), Sculpture::maxHeight - 1);
    return first > last ? 0 : (std::uint64_t{2} << last) - (std::uint64_t{1} << first);
}

} // namespace

glm::dvec3 Sculpture::heading(double turns)
{
    // A parabola stands in for the sine, whose last bits differ between systems.
    const auto wave = [](double phase) {
        const double within = 2 * (phase - std::floor(phase)) - 1;
        return 4 * within * (std::abs(within) - 1);
    };
    return glm::normalize(glm::dvec3(wave(turns + 0.25), 0, wave(turns)));
}

Sculpture::Pillars& Sculpture::pillarsOf(const std::string& state)
{
    const auto index = static_cast<std::size_t>(std::ranges::find(states_, state) - states_.begin());
    if (index == states_.size()) {
        states_.push_back(state);
        pillars_.emplace_back();
    }
    return pillars_[index];
}

void Sculpture::overwrite(std::size_t pillar, std::uint64_t bits, Pillars& own)
{
    for (Pillars& other : pillars_)
        other[pillar] &= ~bits;
    own[pillar] |= bits;
    occupied_[pillar] |= bits;
}

void Sculpture::set(glm::dvec3 place, const std::string& state)
{
    if (const glm::ivec3 voxel(glm::round(place)); std::max(std::abs(voxel.x), std::abs(voxel.z)) <= maxReach)
        overwrite(voxel.x + maxReach + side * (voxel.z + maxReach), bitsBetween(voxel.y, voxel.y), pillarsOf(state));
}

void Sculpture::limb(glm::dvec3 from, glm::dvec3 to, const std::string& wood)
{
    const std::string state = wood + "_wood[axis=y]";
    const int steps = 1 + static_cast<int>(2 * glm::distance(from, to));
    glm::dvec3 at = glm::round(from);
    set(at, state);
    for (int step = 1; step <= steps; ++step)
        for (const int axis : {1, 0, 2})
            if (const double next = std::round(glm::mix(from, to, 1.0 * step / steps)[axis]); next != at[axis]) {
                at[axis] = next;
                set(at, state);
            }
}

void Sculpture::fillEmpty(glm::dvec3 centre, glm::dvec3 radii, double below, const std::string& state,
                          double raggedness)
{
    Pillars& own = pillarsOf(state);
    const glm::ivec3 low = glm::max(glm::ivec3(glm::floor(centre - radii)), -maxReach);
    const glm::ivec3 high = glm::min(glm::ivec3(glm::ceil(centre + radii)), maxReach);
    for (int z = low.z; z <= high.z; ++z)
        for (int x = low.x; x <= high.x; ++x) {
            const glm::dvec3 offset = glm::dvec3(x - centre.x, 0, z - centre.z) / radii;
            const double limit = between(1 - raggedness, 1.05);
            const double squared = limit * limit - glm::dot(offset, offset);
            if (squared <= 0)
                continue;
            const double rise = radii.y * std::sqrt(squared);
            const double sag = below * rise + between(0, 2 * raggedness);
            const std::size_t pillar = x + maxReach + side * (z + maxReach);
            own[pillar] |= bitsBetween(centre.y - sag, centre.y + rise) & ~occupied_[pillar];
            occupied_[pillar] |= own[pillar];
        }
}

void Sculpture::lump(glm::dvec3 centre, glm::dvec3 radii, const std::string& state, double raggedness)
{
    fillEmpty(centre, radii, 1, state, raggedness);
}

void Sculpture::crown(glm::dvec3 centre, glm::dvec3 radii, const std::string& wood)
{
    fillEmpty(centre, radii, 0.55, leavesOf(wood), 0.28);
}

void Sculpture::dress(const std::string& state, double share)
{
    Pillars& own = pillarsOf(state);
    for (std::size_t pillar = 0; pillar < own.size(); ++pillar)
        if (occupied_[pillar] != 0 && between(0, 1) < share)
            overwrite(pillar, std::bit_floor(occupied_[pillar]) << 1, own);
}

void Sculpture::speckle(const std::string& state, double share)
{
    Pillars& own = pillarsOf(state);
    for (std::size_t pillar = 0; pillar < own.size(); ++pillar)
        for (std::uint64_t bits = occupied_[pillar]; bits != 0; bits &= bits - 1)
            if (between(0, 1) < share)
                overwrite(pillar, bits & -bits, own);
}

void Sculpture::droop(const std::string& wood, double share, double metres)
{
    Pillars& own = pillarsOf(leavesOf(wood));
    for (std::size_t pillar = 0; pillar < own.size(); ++pillar)
        if (own[pillar] != 0 && std::popcount(own[pillar]) <= 3 && between(0, 1) < share) {
            const double lowest = std::countr_zero(own[pillar]);
            overwrite(pillar, bitsBetween(std::max(lowest - between(1, metres), 1.0), lowest) & ~occupied_[pillar],
                      own);
        }
}

std::vector<Sculpture::Run> Sculpture::runs() const
{
    std::vector<Run> found;
    for (std::size_t state = 0; state < states_.size(); ++state)
        for (int pillar = 0; pillar < side * side; ++pillar)
            for (std::uint64_t bits = pillars_[state][pillar] & bitsBetween(0, maxHeight); bits != 0;
                 bits &= bits - 1) {
                const int low = std::countr_zero(bits);
                bits += bits & -bits; // clears the lowest run, and sets the bit above it
                found.push_back(
                    {pillar % side - maxReach, pillar / side - maxReach, low, std::countr_zero(bits) - 1, state});
            }
    return found;
}

} // namespace common
