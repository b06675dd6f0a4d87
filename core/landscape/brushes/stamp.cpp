#include "landscape/brush_kernel.hpp"
#include "landscape/relief.hpp"

namespace terrane {
namespace {

SettingSpecs stampSettings()
{
    return {
        SettingSpec::text(SettingType::Image, "file", "Heightmap", "", "A heightmap, such as a 16-bit PNG").required(),
        SettingSpec::number("by", "Height", 0, -LandBrush::maxRise, LandBrush::maxRise,
                            "Metres that white adds to the ground"),
        SettingSpec::text(SettingType::Range, "range", "Or levels", "",
                          "Instead sets the ground, to these heights for black and white")};
}

void computeStamp(const ReliefInput& input, Relief& relief)
{
    const Options& options = input.stroke.options;
    const ImageFrame frame(input.stroke);
    const std::optional<glm::vec2> range = options.range("range");
    const glm::vec2 ends =
        range ? glm::vec2(middleOfVoxel(range->x), middleOfVoxel(range->y)) : glm::vec2(0, options.number("by"));
    relief.setsLevel = range.has_value();
    for (std::size_t at = 0; at < input.sites.size(); ++at) {
        const glm::dvec2 point = frame.pointAt(input.sites.places()[at] - input.stroke.path.front().from);
        const float value = frame.image().at(point);
        relief.weights[at] = std::isnan(value) ? 0 : frame.fadeAt(point);
        relief.heights[at] = ends.x + (ends.y - ends.x) * clampToUnit(value);
    }
}

constexpr ReliefType stampRelief{ReliefType::Reads::Nothing, computeStamp};

} // namespace

constexpr BrushType stampBrush{.id = "stamp",
                               .number = 8,
                               .help = "Stamp a heightmap on the land",
                               .mode = {"Stamp Heightmap", "Heightmap", "stamp", "stamp the heightmap"},
                               .isStamp = true,
                               .falloff = 10,
                               .roughness = 0,
                               .maxRadius = 32768,
                               .settings = stampSettings,
                               .relief = &stampRelief,
                               .apply = applyRelief};

} // namespace terrane
