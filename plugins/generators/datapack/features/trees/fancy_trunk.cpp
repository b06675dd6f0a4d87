// The large oak has a tuft of leaves for each level of an oval crown, and a straight limb to each tuft.
#include "datapack/features/trees/tree.hpp"

#include <cmath>

namespace terrane::worldgen::features {
namespace {

/// Calls `use` for each block of a line, until it returns false. Returns whether it never did.
bool followLimb(Pos from, Pos to, const auto& use)
{
    const Pos span = to - from;
    const int steps = std::max({std::abs(span.x), std::abs(span.y), std::abs(span.z)});
    for (int step = 0; step <= steps; ++step) {
        const auto along = [&](int length) {
            return roundDown(0.5 + static_cast<double>(length * step) / std::max(steps, 1));
        };
        if (!use(from + Pos{along(span.x), along(span.y), along(span.z)}))
            return false;
    }
    return true;
}

void growFancy(Tree& tree, Pos foot, int trunkHeight)
{
    constexpr int tuftHeight = 5;
    const int height = trunkHeight + 2;
    const int stemTop = foot.y + roundDown(height * 0.618);
    const auto isClear = [&](Pos from, Pos to) {
        return followLimb(from, to, [&](Pos at) { return tree.isFree(at); });
    };
    const auto addLimb = [&](Pos from, Pos to) {
        followLimb(from, to, [&](Pos at) {
            tree.addLog(at, at - from);
            return true;
        });
    };

    std::vector<std::pair<Pos, Pos>> limbs{{foot.atY(stemTop), foot.above(height - tuftHeight)}};
    for (int y = height - tuftHeight; y >= height * 0.3; --y) {
        const double half = height / 2.0;
        const double radius = std::sqrt(half * half - (half - y) * (half - y)) / 2 * (tree.random.single() + 0.328);
        const Heading heading = Heading::of(tree.random.single());
        const Pos offset{roundDown(radius * heading.x + 0.5), 0, roundDown(radius * heading.z + 0.5)};
        const Pos tuft = foot.above(y - 1) + offset;
        const Pos base = foot.atY(std::min(stemTop, roundDown(tuft.y - std::sqrt(offset.squared()) * 0.381)));
        if (isClear(tuft, tuft.above(tuftHeight)) && isClear(base, tuft))
            limbs.emplace_back(base, tuft);
    }
    tree.addDirt(foot.below());
    addLimb(foot, foot.atY(stemTop));
    for (const auto& [base, tuft] : limbs)
        if (base.y - foot.y >= height * 0.2) {
            addLimb(base, tuft);
            tree.attachments.push_back({tuft});
        }
}

} // namespace

Trunk readFancyTrunk(Reader& /*reader*/, const Json& /*json*/)
{
    return growFancy;
}

} // namespace terrane::worldgen::features
