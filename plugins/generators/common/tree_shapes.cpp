#include "tree_shapes.hpp"
#include "curves.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace common {
namespace {

using namespace terrane::sdk;

constexpr std::array<std::array<int, 2>, 8> compass{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// Draws relative to a tree's foot. What it draws on a column never depends on which other columns the tile has.
class TreePen {
public:
    TreePen(Tile& tile, Voxel foot, Block log, Block leaves, Random random)
        : tile_(tile), foot_(foot), log_(log), leaves_(leaves), random_(random), raggedSeed_(random_.bits())
    {
    }

    void oak()
    {
        const int height = random_.between(4, 6);
        trunk(0, 0, 0, height);
        crown({0, height, 0}, 2.6f + 0.9f * random_.unit(), 2.4f, 1.6f);
    }

    void greatOak()
    {
        const int height = random_.between(8, 11);
        trunk(0, 0, 0, height);
        crown({0, height, 0}, 3.8f, 3, 2);
        int heading = random_.between(0, 7);
        for (int limb = 0; limb < 4; ++limb, heading += 2)
            crown(branch(height - random_.between(4, 5), heading, 3 - heading % 2), 3.1f, 2.2f, 1.3f);
    }

    void birch()
    {
        const int height = random_.between(6, 9);
        trunk(0, 0, 0, height);
        crown({0, height - 1, 0}, 2.5f, 3.6f, 2.2f);
    }

    void spruce()
    {
        const int height = random_.between(8, 15);
        const float spread = 2.0f + 0.12f * static_cast<float>(height);
        trunk(0, 0, 0, height - 5);
        forColumnsWithin({0, 0, 0}, spread, [&](int i, int j, float squared, float ragged) {
            const int top =
                height -
                static_cast<int>(static_cast<float>(height - 2) * (0.93f * std::sqrt(squared) + 0.07f * ragged)) -
                static_cast<int>(squared == 0);
            const int solidTop = top - static_cast<int>(squared > 0) * 2;
            leaves(i, j, 3, solidTop - 1);
            for (int y = top - (height - top) % 2; y >= std::max(solidTop - 1, 2); y -= 2) // tiers of boughs
                leaves(i, j, y, y);
            if (squared == 0)
                leaves(i, j, top - 1, top);
        });
    }

    void jungle()
    {
        const int height = random_.between(9, 21);
        trunk(0, 0, 0, height);
        crown({0, height, 0}, 3.4f + 0.09f * static_cast<float>(height), 2.4f, 0.8f);
        const int heading = random_.between(0, 7);
        crown(branch(height / 2, heading, 2), 2.7f, 1.7f, 0.6f);
        crown({compass[(heading + 4) % 8][0] * 2, 0, compass[(heading + 4) % 8][1] * 2}, 2.2f, 1.8f, 1);
    }

    void acacia()
    {
        const int fork = random_.between(2, 4);
        const int heading = random_.between(0, 7);
        trunk(0, 0, 0, fork);
        crown(branch(fork + 1, heading, 3), 3.9f, 1.5f, 0);
        if (random_.chance(0.6f))
            crown(branch(fork, heading + 4, 2), 2.8f, 1.2f, 0);
    }

    void cherry()
    {
        const int fork = random_.between(3, 4);
        int heading = random_.between(0, 7);
        trunk(0, 0, 0, fork);
        for (int limb = 0; limb < 3; ++limb, heading += 3)
            crown(branch(fork + limb % 2, heading, 2), 3.2f, 2.4f, 1.1f);
    }

    void willow()
    {
        const int height = random_.between(5, 6);
        trunk(0, 0, 0, height);
        crown({0, height, 0}, 4.2f, 2.2f, 0.6f);
        forColumnsWithin({0, 0, 0}, 4.2f, [&](int i, int j, float squared, float ragged) {
            if (squared > 0.5f && ragged > 0.6f)
                leaves(i, j, height - static_cast<int>(4.5f * ragged), height);
        });
    }

    void cactus() { trunk(0, 0, 0, random_.between(1, 3)); }

private:
    /// Calls `visit(i, j, squared, ragged)` with the squared distance in radii and a random number within 0..1.
    void forColumnsWithin(Voxel centre, float radius, const auto& visit)
    {
        const int reach = static_cast<int>(radius);
        const int shift = std::countr_zero(static_cast<unsigned>(tile_.step()));
        const int x = foot_.x + centre.x - tile_.x(0);
        const int z = foot_.z + centre.z - tile_.z(0);
        const auto first = [&](int metres) { return std::max((metres - reach + tile_.step() - 1) >> shift, 0); };
        const auto last = [&](int metres) { return std::min((metres + reach) >> shift, Tile::side - 1); };
        const float perSquare = 1 / (radius * radius);
        for (int j = first(z); j <= last(z); ++j)
            for (int i = first(x); i <= last(x); ++i) {
                const int dx = (i << shift) - x;
                const int dz = (j << shift) - z;
                if (const float squared = static_cast<float>(dx * dx + dz * dz) * perSquare; squared < 1)
                    visit(i, j, squared,
                          static_cast<float>(scramble(raggedSeed_ + static_cast<std::uint64_t>((centre.x + dx) * 64 +
                                                                                               centre.z + dz)) >>
                                             56) /
                              256);
            }
    }

    void leaves(int i, int j, int y0, int y1) { tile_.replace(i, j, foot_.y + y0, foot_.y + y1, air, leaves_); }

    /// Wood grows through leaves, and never into the ground.
    void trunk(int x, int z, int y0, int y1)
    {
        forColumnsWithin({x, 0, z}, 0.5f, [&](int i, int j, float, float) {
            tile_.replace(i, j, foot_.y + y0, foot_.y + y1, air, log_);
            if (leaves_ != air)
                tile_.replace(i, j, foot_.y + y0, foot_.y + y1, leaves_, log_);
        });
    }

    /// Draws a branch that climbs away from the trunk, and returns its tip.
    Voxel branch(int y, int heading, int length)
    {
        const auto [dx, dz] = compass[heading % 8];
        for (int along = 1; along <= length; ++along)
            trunk(dx * along, dz * along, y + along - 1, y + along);
        return {dx * length, y + length, dz * length};
    }

    void crown(Voxel centre, float radius, float above, float below)
    {
        forColumnsWithin(centre, radius, [&](int i, int j, float squared, float ragged) {
            if (squared > 0.8f && ragged < 0.3f)
                return;
            const float bulge = std::sqrt(1 - squared);
            leaves(i, j, centre.y - static_cast<int>(below * bulge + 0.7f * (1 - ragged)),
                   centre.y + static_cast<int>(above * bulge + 0.5f * ragged));
        });
    }

    Tile& tile_;
    Voxel foot_;
    Block log_, leaves_;
    Random random_;
    std::uint64_t raggedSeed_;
};

} // namespace

void drawTree(Tile& tile, Tree tree, Voxel foot, Block log, Block leaves, Random random)
{
    TreePen pen(tile, foot, log, leaves, random);
    switch (tree) {
    case Tree::None: break;
    case Tree::Oak: pen.oak(); break;
    case Tree::GreatOak: pen.greatOak(); break;
    case Tree::Birch: pen.birch(); break;
    case Tree::Spruce: pen.spruce(); break;
    case Tree::Jungle: pen.jungle(); break;
    case Tree::Acacia: pen.acacia(); break;
    case Tree::Cherry: pen.cherry(); break;
    case Tree::Willow: pen.willow(); break;
    case Tree::Cactus: pen.cactus(); break;
    }
}

} // namespace common
