#include "massif.hpp"

#include "common/curves.hpp"
#include "drainage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace eroded {

using namespace common;

Relief Massif::at(double x, double z) const
{
    const auto u = static_cast<float>((x - west_) / spacing_);
    const auto v = static_cast<float>((z - north_) / spacing_);
    const int rows = static_cast<int>(nodes_.size()) / width_;
    if (u < 2 || v < 2 || u >= static_cast<float>(width_ - 3) || v >= static_cast<float>(rows - 3))
        return {};
    const auto i = static_cast<int>(u);
    const auto j = static_cast<int>(v);
    const Node* north = &nodes_[i + width_ * j];
    const Node* south = north + width_;
    const float s = u - static_cast<float>(i);
    const float t = v - static_cast<float>(j);
    const auto blend = [&](const auto& value) {
        const auto of = [&](const Node& node) { return static_cast<float>(value(node)); };
        return mix(mix(of(north[0]), of(north[1]), s), mix(of(south[0]), of(south[1]), s), t);
    };

    // Where water crosses a cell from corner to corner, the cell is folded there, or its middle would be a dam.
    float height = blend([](const Node& node) { return node.height; });
    const auto twist = static_cast<float>(north[0].height - north[1].height - south[0].height + south[1].height);
    if (north[0].outflow == southEast || south[1].outflow == northWest)
        height += twist * (minOf(s, t) - s * t);
    else if (north[1].outflow == southWest || south[0].outflow == northEast)
        height += twist * (maxOf(s + t - 1, 0) - s * t);
    // Every node beside a lake is at least as high as its water, so no lake leaks from the cells that touch it.
    Relief relief{height / 16,
                  blend([](const Node& node) { return node.slopeX; }) / 50,
                  blend([](const Node& node) { return node.slopeZ; }) / 50,
                  static_cast<float>(std::max({north[0].lake, north[1].lake, south[0].lake, south[1].lake})) / 16,
                  1 - blend([](const Node& node) { return node.besideLake; }),
                  blend([](const Node& node) { return std::min<int>(node.flow, 10); }) / 10};
    if (relief.height >= relief.water && spacing_ == cell)
        carveRivers(u, v, relief);
    return relief;
}

/// A river is a straight segment from each of its nodes to the next. The nearest segment levels the ground.
void Massif::carveRivers(float u, float v, Relief& relief) const
{
    constexpr float valleyFloor = 9;
    float nearest = valleyFloor; // metres from the bank
    float level = 0;
    for (int j = static_cast<int>(v) - 1; j <= static_cast<int>(v) + 2; ++j)
        for (int i = static_cast<int>(u) - 1; i <= static_cast<int>(u) + 2; ++i) {
            const Node& node = nodes_[i + width_ * j];
            if (std::cmp_less(node.flow, minRiver_))
                continue;
            const auto [stepX, stepZ] = neighbours[node.outflow];
            const Node& next = nodes_[i + stepX + width_ * (j + stepZ)];
            const auto alongX = static_cast<float>(stepX);
            const auto alongZ = static_cast<float>(stepZ);
            const float dx = u - static_cast<float>(i);
            const float dz = v - static_cast<float>(j);
            const float t = ramp(0, alongX * alongX + alongZ * alongZ, dx * alongX + dz * alongZ);
            const float offX = dx - t * alongX;
            const float offZ = dz - t * alongZ;
            const float halfWidth = minOf(1.3f + 0.09f * static_cast<float>(node.flow - minRiver_), 6.5f);
            if (const float gap = cell * std::sqrt(offX * offX + offZ * offZ) - halfWidth; gap < nearest) {
                nearest = gap;
                level = mix(std::max(node.height, node.lake), std::max(next.height, next.lake), t) / 16;
            }
        }
    if (nearest >= valleyFloor)
        return;
    const float away = ease(0, valleyFloor, nearest);
    relief.detailWeight *= away;
    relief.slopeX *= away;
    relief.slopeZ *= away;
    relief.height = nearest < 0 ? level - 1 + 0.6f * nearest : mix(level, relief.height, away);
    relief.water = nearest < 0 ? level : minOf(relief.water, relief.height);
}

} // namespace eroded
