#include "landscape/brush_kernel.hpp"

namespace terrane {
namespace {

/// Weighs one row or column of a height grid with a quadratic B-spline, so that the land has no creases.
void shareOfNode(const Lanes& nodes, int node, Lanes& shares)
{
    const auto squareIfPositive = [](float value) { return 0.5f * value * (value + std::abs(value)); };
    for (std::size_t at = 0; at < batchSize; ++at) {
        const float off = std::abs(nodes[at] - static_cast<float>(node - LandStroke::gridMiddle));
        shares[at] = 0.5f * squareIfPositive(1.5f - off) - 1.5f * squareIfPositive(0.5f - off);
    }
}

/// Summing over every node near the batch takes no look-ups, so it vectorises.
TERRANE_MULTIVERSION void smoothGround(const BrushInput& input, Channels& layer)
{
    const auto& [guides, stroke, layerStrength, places, weights] = input;
    LinearMap& ground = layer.ground;
    constexpr int side = LandStroke::gridSide;
    const float perNode = LandStroke::gridNodesPerRadius / stroke.brush.radius;
    Lanes nodesX;
    Lanes nodesZ;
    for (std::size_t at = 0; at < batchSize; ++at) {
        nodesX[at] = static_cast<float>(places.x[at] - stroke.origin.x) * perNode;
        nodesZ[at] = static_cast<float>(places.z[at] - stroke.origin.y) * perNode;
    }
    const auto nodeAt = [&](glm::ivec2 place, float shift) {
        return glm::ivec2(glm::clamp(glm::vec2(place - stroke.origin) * perNode + (LandStroke::gridMiddle + shift),
                                     0.0f, side - 1.0f));
    };
    const Area near{nodeAt(places.area.min, -0.6f), nodeAt(places.area.max, 1.6f)};
    std::array<Lanes, side> sharesX;
    for (int x = near.min.x; x <= near.max.x; ++x)
        shareOfNode(nodesX, x, sharesX[x]);

    Lanes heights{};
    for (int z = near.min.y; z <= near.max.y; ++z) {
        Lanes sharesZ;
        shareOfNode(nodesZ, z, sharesZ);
        for (int x = near.min.x; x <= near.max.x; ++x) {
            const float height =
                static_cast<float>(guides.heightGrids[stroke.extra + x + side * z]) / LandStroke::gridUnitsPerMetre;
            for (std::size_t at = 0; at < batchSize; ++at)
                heights[at] += sharesX[x][at] * sharesZ[at] * height;
        }
    }
    ground.blend(weights, 0, 0);
    for (std::size_t at = 0; at < batchSize; ++at)
        ground.lift[at] += weights[at] * heights[at];
}

} // namespace

constexpr BrushType smoothBrush{.id = "smooth",
                                .number = 2,
                                .help = "Even out the land",
                                .mode = {"Smooth Land", "Smooth", "smooth", "smooth", 60},
                                .usesHeightGrid = true,
                                .falloff = 60,
                                .roughness = 0,
                                .apply = sdk::dispatch<smoothGround, const BrushInput&, Channels&>};

} // namespace terrane
