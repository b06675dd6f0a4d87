#include "landscape/brush_kernel.hpp"

namespace terrane {
namespace {

/// Away from where it starts, a rough stroke breaks into summits and saddles.
TERRANE_MULTIVERSION void raiseGround(const BrushInput& input, Channels& layer)
{
    const auto& [guides, stroke, layerStrength, places, weights] = input;
    Lanes& lift = layer.ground.lift;
    const LandBrush& brush = stroke.brush;
    const Lanes& ridges = brush.roughness > 0 ? places.ridgesFor(brush.radius) : weights;
    const glm::dvec2 origin(stroke.origin);
    const float perSummit = 7 / brush.radius;
    const float relief = 1.7f * static_cast<float>(brush.roughness) / 100;
    for (std::size_t at = 0; at < batchSize; ++at) {
        const auto dx = static_cast<float>(places.x[at] - origin.x);
        const auto dz = static_cast<float>(places.z[at] - origin.y);
        const float away = clampToUnit(std::sqrt(dx * dx + dz * dz) * perSummit);
        const float share = 1 + relief * away * (ridges[at] - 0.65f);
        lift[at] += brush.amount * weights[at] * share;
    }
}

} // namespace

constexpr BrushType raiseBrush{.id = "raise",
                               .number = 0,
                               .help = "Raise or lower the land with a landscape stroke",
                               .mode = {"Raise Land", "Raise", "raise", "raise"},
                               .opposite = BrushType::Mode{"Lower Land", "Lower", "lower", "lower"},
                               .amount = BrushType::Amount::Metres,
                               .amountHelp = "Metres at its centre; a negative number lowers",
                               .falloff = 100,
                               .roughness = 50,
                               .apply = sdk::dispatch<raiseGround, const BrushInput&, Channels&>};

} // namespace terrane
