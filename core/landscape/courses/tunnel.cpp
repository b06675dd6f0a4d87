#include "landscape/courses/building.hpp"
#include "landscape/earthworks.hpp"

namespace terrane {
namespace {

SettingSpecs tunnelSettings()
{
    return withPathSettings(
        {widthSetting(5, 1, 64),
         SettingSpec::integer("height", "Height", 5, 2, 128, "The metres from its floor to the top of its roof"),
         SettingSpec::choice("profile", "Profile", {"arch", "square", "round"}, "The shape across it"),
         SettingSpec::percent("roughness", "Roughness", 0, "Hollows in its walls and its roof, as in a cave"),
         SettingSpec::text(SettingType::Level, "level", "Floor", "auto",
                           "The y of its floor; auto runs evenly from the ground at one end to that at the other"),
         SettingSpec::text(SettingType::Mix, "block", "Lining", "",
                           "Its floor, walls and roof. Otherwise they are what it cuts through")});
}

/// Returns how much a tunnel may grow on each side and above.
float hollowsOf(const Options& options)
{
    return options.share("roughness") * (1 + static_cast<float>(options.number("width")) / 3);
}

std::vector<Station> layTunnel(const Course& course, Laying& laying)
{
    std::vector<Station> stations = stationsAlong(course);
    const auto floorAt = [&](const Station& end) {
        const std::optional<int> chosen = course.options.level("level");
        return chosen ? std::optional(static_cast<float>(*chosen)) : laying.footingAt(end.place);
    };
    const std::optional<float> first = floorAt(stations.front());
    const float last = floorAt(stations.back()).value_or(first.value_or(0));
    const Route route(stations);
    for (std::size_t at = 0; at < stations.size(); ++at)
        stations[at].level =
            first.value_or(last) + (last - first.value_or(last)) *
                                       static_cast<float>(route.lengthTo(at) / route.lengthTo(stations.size() - 1));
    return stations;
}

void clearForTunnel(const LaidCourse& laid, Earthworks& works)
{
    const Options& options = laid.course->options;
    works.reserve(laid, static_cast<float>(options.number("height")) + hollowsOf(options) + 1);
}

/// Says what is hollow at one place. The range is empty outside the tunnel.
struct Bore {
    int low = HeightRange::highest, high = HeightRange::lowest;
    /// This is false on the rising sides of a round tunnel.
    bool isWalkedOn = false;
};

std::vector<Bore> boresOn(const LaidCourse& laid, const Lattice& lattice)
{
    const Options& options = laid.course->options;
    const float hollows = hollowsOf(options);
    const std::string_view profile = options.text("profile");
    const auto height = static_cast<float>(options.number("height"));
    const Places places = lattice.places();
    const std::vector<float> noise = layerNoise(places.x, places.z, 9, 51);
    const std::vector<Nearness> nearest = laid.nearestOn(lattice, hollows);
    std::vector<Bore> bores(lattice.size());
    for (std::size_t at = 0; at < bores.size(); ++at) {
        const Nearness& near = nearest[at];
        const float extra = hollows * (0.5f + 0.5f * noise[at]);
        if (near.gap >= extra)
            continue;
        const float aside = (near.gap + near.halfWidth) / (near.halfWidth + extra);
        const float arc = profile == "square" ? 1 : std::sqrt(std::max(1 - aside * aside, 0.0f));
        const int floor = nearestInt(near.level);
        const int rise = profile == "round" ? static_cast<int>(height * (1 - arc) / 2) : 0;
        bores[at] = {floor + 1 + rise, floor + nearestInt((height + extra) * (1 + arc) / 2), rise == 0};
    }
    return bores;
}

void bore(TileEditor& tile, int pillar, int low, int high)
{
    tile.fill(pillar, low, high, Block());
    if (Surface& surface = tile.surface(pillar); std::max(surface.ground, surface.water) <= high) {
        tile.clearAbove(pillar, high, true);
        if (surface.ground >= low || tile.isSolid(tile.at(pillar, low - 1))) {
            surface.ground = std::clamp(low - 1, tile.height().min, tile.height().max);
            surface.water.reset();
        }
    } else if (surface.ground <= high) {
        surface.ground = high + 1;
        surface.water = surface.water > high + 1 ? surface.water : std::nullopt;
    }
}

void buildTunnel(const LaidCourse& laid, Building& building)
{
    static const Block stone = blockNamed("stone");
    TileEditor& tile = building.tile;
    const Mix* lining = laid.course->options.mix("block");
    const Lattice own = tile.request().lattice();
    const Lattice around = own.grownBy(1);
    const std::vector<Bore> bores = boresOn(laid, around);
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        const std::size_t at = around.indexOf(own.cellAt(pillar));
        const auto [low, high, isWalkedOn] = bores[at];
        HeightRange shell{low - 1, high + 1};
        for (const std::size_t beside : around.neighboursOf(at))
            if (own.step == 1)
                shell = {std::min(shell.min, bores[beside].low), std::max(shell.max, bores[beside].high)};
        // Water that the tunnel meets is walled off, and a gap in its floor is bridged.
        const glm::ivec2 place = tile.placeOf(pillar);
        for (int y = shell.min; y <= shell.max; ++y) {
            const Block there = tile.at(pillar, y);
            const bool isNeeded =
                tile.lookOf(there).holdsWater() || (y == low - 1 && isWalkedOn && !tile.isSolid(there));
            const Block block = lining ? lining->at({place.x, y, place.y}) : Block();
            if (isNeeded || (building.allowed[pillar] && !block.isAir() && tile.isSolid(there)))
                tile.fill(pillar, y, y, block.isAir() ? stone : block);
        }
        if (low <= high && building.allowed[pillar])
            bore(tile, pillar, low, high);
    }
    building.repeatObjects(laid, [](const Spot&, int level) { return level; });
}

} // namespace

constexpr CourseKind tunnels{.id = "tunnel",
                             .label = "Add Tunnel",
                             .button = "Tunnel",
                             .icon = "tunnel",
                             .help = "Bore a tunnel from the ground at its first point to that at its last",
                             .stage = CourseKind::Stage::Path,
                             .settings = tunnelSettings,
                             .lay = layTunnel,
                             .shape = clearForTunnel,
                             .build = buildTunnel};

} // namespace terrane
