#include "woods.hpp"

#include "curves.hpp"

#include <string>

namespace common {
namespace {

using namespace terrane::sdk;

constexpr int cellSide = 6;
constexpr int widestStepWithTrees = 4;

} // namespace

Woods::Wood Woods::woodOf(const Setup& setup, const char* species, std::uint16_t height, float crownArea)
{
    const std::string name = species;
    return {setup.block((name + "_log[axis=y]").c_str()), setup.block((name + "_leaves").c_str()), height, crownArea};
}

Woods::Woods(const Setup& setup)
    : placeSeed_(setup.seed("tree places")),
      shapeSeed_(setup.seed("tree shapes")),

      woods_{Wood{air, air, 0, 0},
             woodOf(setup, "oak", 7, 30),
             woodOf(setup, "oak", 12, 80),
             woodOf(setup, "birch", 9, 20),
             woodOf(setup, "spruce", 9, 28),
             woodOf(setup, "jungle", 15, 60),
             woodOf(setup, "acacia", 7, 55),
             woodOf(setup, "cherry", 8, 55),
             woodOf(setup, "dark_oak", 7, 50),
             Wood{setup.block("cactus"), air, 0, 0}}
{
}

std::vector<Woods::Candidate> Woods::candidatesNear(const Tile& tile) const
{
    std::vector<Candidate> candidates;
    if (tile.step() > widestStepWithTrees)
        return candidates;
    const auto cellOf = [](int metres) { return floorDivide(metres, cellSide); };
    for (int z = cellOf(tile.z(0) - treeReach); z <= cellOf(tile.z(Tile::side - 1) + treeReach); ++z)
        for (int x = cellOf(tile.x(0) - treeReach); x <= cellOf(tile.x(Tile::side - 1) + treeReach); ++x) {
            Random random(placeSeed_, x, z);
            candidates.push_back(
                {x * cellSide + random.between(0, cellSide - 2), z * cellSide + random.between(0, cellSide - 2)});
        }
    return candidates;
}

void Woods::grow(Tile& tile, Tree tree, Candidate candidate, int ground, Random random) const
{
    const Wood& wood = woods_[static_cast<std::size_t>(tree)];
    drawTree(tile, tree, {candidate.x, ground + 1, candidate.z}, wood.log, wood.leaves, random);
}

void Woods::describeCanopy(Column& column, Tree tree, float chance) const
{
    const Wood& wood = woods_[static_cast<std::size_t>(tree)];
    if (wood.leaves == air)
        return;
    const float crowns = minOf(chance, 1) * wood.crownArea / (cellSide * cellSide);
    column.canopy_block = wood.leaves;
    column.canopy_height = wood.height;
    column.canopy_cover = static_cast<std::uint16_t>(100 * minOf(crowns / (1 + 0.3f * crowns), 1)); // crowns overlap
}

Places::Places(const Tile& tile, std::span<const Woods::Candidate> candidates)
    : x(Tile::area + candidates.size()), z(x.size())
{
    for (int at = 0; at < Tile::area; ++at) {
        x[at] = tile.x(at % Tile::side);
        z[at] = tile.z(at / Tile::side);
    }
    for (std::size_t at = 0; at < candidates.size(); ++at) {
        x[Tile::area + at] = candidates[at].x;
        z[Tile::area + at] = candidates[at].z;
    }
}

} // namespace common
