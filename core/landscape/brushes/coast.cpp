#include "landscape/brush_kernel.hpp"
#include "landscape/relief.hpp"

#include <map>

namespace terrane {
namespace {

SettingSpecs coastSettings()
{
    return {SettingSpec::text(SettingType::Image, "file", "Drawing", "",
                              "A drawing in which white is land and black is sea")
                .required(),
            SettingSpec::text(SettingType::Level, "level", "Sea level", "auto",
                              "The y of the top block of water; auto is the generator's"),
            SettingSpec::integer("depth", "Depth", 24, 1, 256, "How deep the open sea is, in metres"),
            SettingSpec::integer("shore", "Shore", 160, 1, 4096, "The metres over which the land rises from the coast"),
            SettingSpec::integer("beyond", "Open sea", 3000, 0, 32768,
                                 "How many metres the sea goes on past a black border")};
}

/// The sea is the commonest level of water for some kilometres around. Without any, it lies just under the ground.
ResolvedStroke findSeaLevel(const LandStroke& stroke, LandReader& generated)
{
    if (const std::optional<int> level = stroke.options.level("level"))
        return {.seaLevel = *level};
    constexpr int step = 256;
    const glm::ivec2 centre = stroke.path.front().from;
    std::map<int, int> waters;
    std::vector<int> grounds;
    for (const Spot& spot :
         generated.withStep(step).over(Lattice::covering(Area{centre, centre}.grownBy(12'000), step)))
        if (spot.isWet())
            ++waters[spot.water];
        else if (spot.hasGround())
            grounds.push_back(spot.ground);
    if (!waters.empty())
        return {.seaLevel =
                    std::ranges::max_element(waters, {}, [](const auto& entry) { return entry.second; })->first};
    std::ranges::sort(grounds);
    return {.seaLevel = grounds.empty() ? 0 : grounds[grounds.size() / 2] - 1};
}

/// The land keeps the hills beneath it. Lowland, rivers and shallows become one plain, and the deeps become low hills.
void computeCoast(const ReliefInput& input, Relief& relief)
{
    const ImageFrame frame(input.stroke);
    const auto sea = static_cast<float>(input.resolved.seaLevel);
    const auto depth = static_cast<float>(input.stroke.options.number("depth"));
    const auto shore = static_cast<float>(input.stroke.options.number("shore"));
    const std::vector<Spot>& spots = input.sites.spots();
    const std::vector<float> swells = layerNoise(input.sites.places().x, input.sites.places().z, 190, 41);
    const auto beyond = static_cast<float>(input.stroke.options.number("beyond"));
    relief.setsLevel = true;
    for (std::size_t at = 0; at < spots.size(); ++at) {
        const glm::dvec2 point = frame.pointAt(input.sites.places()[at] - input.stroke.path.front().from);
        const float inland =
            frame.image().edgeDistanceAt(glm::clamp(point, 0.0, 0.999999)) * static_cast<float>(frame.metresPerPixel());
        const float height = static_cast<float>(spots[at].ground) - sea;
        const float plain = 5 + 2 * swells[at] + std::max(-height - 12, 0.0f) * (0.5f + 0.3f * swells[at]);
        const float hills = std::max(height, plain);
        const float offshore = clampToUnit(-inland / (depth * (8 + 3 * swells[at])));
        // The open sea shelves up to the generator's land over its outer half.
        const float openSea =
            beyond > 0 ? offshore * eased(clampToUnit(2 - 2 * static_cast<float>(frame.gapTo(point)) / beyond)) : 0;
        relief.weights[at] = spots[at].hasGround() ? std::max(frame.fadeAt(point), openSea) : 0;
        if (!spots[at].hasGround())
            relief.heights[at] = sea;
        else if (inland > 0)
            relief.heights[at] =
                middleOfVoxel(sea + 1 + std::max(hills - 1, 0.0f) * eased(clampToUnit(inland / shore)));
        else
            relief.heights[at] = middleOfVoxel(sea - 1 - (depth - 1) * offshore * (2 - offshore));
    }
}

/// Fills what the generator has left dry, and walls the water in where the coast's reach ends.
void floodCoast(const LandStroke& stroke, const ResolvedStroke& resolved, TileEditor& tile)
{
    constexpr double wallWidth = 1.5;
    const ImageFrame frame(stroke);
    const double beyond = stroke.options.number("beyond");
    const Block water = blockNamed("water");
    const int level = std::min(resolved.seaLevel, tile.height().max);
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        Surface& surface = tile.surface(pillar);
        const glm::dvec2 point = frame.pointAt(tile.placeOf(pillar) - stroke.path.front().from);
        const double inset = beyond > 0 ? beyond - wallWidth - frame.gapTo(point) : frame.insetOf(point);
        if (inset < -wallWidth || !surface.ground || std::max(surface.ground, surface.water) >= level)
            continue;
        const int ground = *surface.ground;
        const Block top = tile.at(pillar, ground);
        tile.clearAbove(pillar, ground, true);
        tile.fill(pillar, ground + 1, level, inset < 0 ? top : water);
        surface.ground = inset < 0 ? level : ground;
        surface.water = inset < 0 ? std::nullopt : std::optional(level);
        surface.canopyCover = 0;
    }
}

constexpr ReliefType coastRelief{ReliefType::Reads::Place, computeCoast, findSeaLevel, floodCoast};

} // namespace

constexpr BrushType coastBrush{.id = "coast",
                               .number = 9,
                               .help = "Use a black and white drawing as the coast",
                               .mode = {"Draw Coast", "Coast", "coast", "lay the coast"},
                               .isStamp = true,
                               .falloff = 10,
                               .roughness = 0,
                               .maxRadius = 32768,
                               .settings = coastSettings,
                               .relief = &coastRelief,
                               .apply = applyRelief};

} // namespace terrane
