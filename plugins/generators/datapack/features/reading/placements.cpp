#include "datapack/features/reading/reader.hpp"

namespace terrane::worldgen::features {
namespace {

/// A placement that can rise further than this may reach the open air from any depth.
constexpr int modestRise = 16;

Heightmap heightmapOf(const Json& json)
{
    return static_cast<Heightmap>(
        json["heightmap"].choice({"WORLD_SURFACE_WG", "OCEAN_FLOOR_WG", "WORLD_SURFACE", "OCEAN_FLOOR",
                                  "MOTION_BLOCKING", "MOTION_BLOCKING_NO_LEAVES"}));
}

Modifier readCount(Reader& /*reader*/, const Json& json)
{
    return {
        .count = [count = intsOf(json["count"], 0, Reader::maxCount)](Random& random, Pos) { return count(random); }};
}

Modifier readNoiseCount(Reader& reader, const Json& json)
{
    const double width = json["noise_factor"].number();
    if (std::abs(width) < 0.1)
        json["noise_factor"].fail("it must be at least 0.1 away from 0");
    return {.count = [&noise = reader.biomes.patchNoise(), width, offset = json.numberOr("noise_offset", 0),
                      ratio = json["noise_to_count_ratio"].integer()](Random&, Pos at) {
        const double count = (noise.at(at.x / width, at.z / width) + offset) * ratio;
        return roundUp(std::clamp<double>(count, 0, Reader::maxCount));
    }};
}

Modifier readThresholdCount(Reader& reader, const Json& json)
{
    return {.count = [&noise = reader.biomes.patchNoise(), level = json["noise_level"].number(),
                      below = json["below_noise"].integer(-Reader::maxCount, Reader::maxCount),
                      above = json["above_noise"].integer(-Reader::maxCount, Reader::maxCount)](Random&, Pos at) {
        return noise.at(at.x / 200.0, at.z / 200.0) < level ? below : above;
    }};
}

/// Returns the place on a column's floor, counting floors from the top.
std::optional<Pos> findFloor(Site& site, Pos at, int floor)
{
    bool isOpenAbove = true;
    for (at.y = site.height(Heightmap::Motion, at) - 1; at.y >= site.minY(); --at.y) {
        const BlockId block = site.get(at);
        const bool isOpen = site.traits.is(block, trait::empty | trait::liquid);
        if (isOpenAbove && !isOpen && !site.traits.is(block, trait::fixed)) {
            if (floor == 0)
                return at.above();
            --floor;
        }
        isOpenAbove = isOpen;
    }
    return std::nullopt;
}

Modifier readEveryLayer(Reader& reader, const Json& json)
{
    reader.current().outline.climbs = true;
    return {.spread = [count = intsOf(json["count"], 0, 256)](Site& site, Random& random, Pos at,
                                                              std::vector<Pos>& places) {
        for (int floor = 0;; ++floor) {
            const std::size_t before = places.size();
            for (int n = 0; n < count(random); ++n)
                if (const std::optional<Pos> found = findFloor(site, at + anyBetween(random, {}, {15, 0, 15}), floor))
                    places.push_back(*found);
            site.spend();
            if (places.size() == before)
                return;
        }
    }};
}

Modifier readFixed(Reader& reader, const Json& json)
{
    reader.current().outline.climbs = true;
    std::vector<Pos> positions;
    for (const Json& position : json["positions"].list())
        positions.push_back(posOf(position, 30'000'000));
    return {.spread = [positions](Site& site, Random&, Pos at, std::vector<Pos>& places) {
        for (const Pos position : positions) {
            site.spend();
            if (position.x >> 4 == at.x >> 4 && position.z >> 4 == at.z >> 4)
                places.push_back(position);
        }
    }};
}

Modifier readCuboid(Reader& /*reader*/, const Json& json)
{
    return {.spread = [width = intsOf(json["xz_size"], 1, 16), height = intsOf(json["y_size"], 1, 16),
                       hasEdges = json.flagOr("include_edges", true),
                       hasInside = json.flagOr("include_interior", true)](Site&, Random& random, Pos at,
                                                                          std::vector<Pos>& places) {
        const Pos size{width(random), height(random), width(random)};
        const auto isEnd = [](int place, int last) { return place == 0 || place == last ? 1 : 0; };
        for (const Pos offset : Box({}, size)) {
            const int faces = isEnd(offset.x, size.x) + isEnd(offset.y, size.y) + isEnd(offset.z, size.z);
            if (faces == 1 || (faces == 0 ? hasInside : hasEdges))
                places.push_back(at + offset);
        }
    }};
}

/// The land has been carved by now, so all its caves stand in for the carvers' marks.
Modifier readCarvingMask(Reader& /*reader*/, const Json& json)
{
    return {.spread = [isAir = json["step"].choice({"air", "liquid"}) == 0](Site& site, Random&, Pos,
                                                                            std::vector<Pos>& places) {
        // The game's carvers have left no liquid marks since 1.18.
        for (const Pos column : Box(site.corner(), site.corner() + Pos{15, 0, 15}))
            for (Pos at = column; isAir && at.y < site.height(Heightmap::LandGround, at); ++at.y)
                if (site.is(at, trait::empty | trait::liquid))
                    places.push_back(at);
    }};
}

Modifier readOffset(Reader& /*reader*/, const Json& json)
{
    const auto along = [&](std::string_view key, std::string_view oldKey) {
        return intsOf(json.either(key, oldKey), -16, 16);
    };
    return {.move = [x = along("x", "xz_spread"), y = along("y", "y_spread"),
                     z = along("z", "xz_spread")](Site&, Random& random, Pos& at) {
        at += {x(random), y(random), z(random)};
        return true;
    }};
}

Modifier readScan(Reader& reader, const Json& json)
{
    const int step = json["direction_of_search"].choice({"down", "up"}) == 0 ? -1 : 1;
    const int maxSteps = json["max_steps"].integer(1, 32);
    reader.current().outline.climbs |= step * maxSteps > modestRise;
    const std::optional<Json> condition = json.find("allowed_search_condition");
    return {.move = [=, isTarget = reader.predicate(json["target_condition"]),
                     isAllowed = condition ? reader.predicate(*condition) : Predicate()](Site& site, Random&, Pos& at) {
        if (isAllowed && !isAllowed(site, at))
            return false;
        for (int n = 0; n < maxSteps; ++n) {
            if (isTarget(site, at))
                return true;
            at.y += step;
            if (at.y < site.minY() || at.y > site.maxY())
                return false;
            if (isAllowed && !isAllowed(site, at))
                break;
        }
        return isTarget(site, at);
    }};
}

Modifier readHeightRange(Reader& reader, const Json& json)
{
    if (json["height"].has("type") && json["height"].type().contains(':'))
        rejectType(json["height"], "height", {});
    reader.current().outline.drawsHeight = true;
    return {.move = [height = readHeightProvider(json["height"], reader.levels)](Site&, Random& random, Pos& at) {
        at.y = height(random);
        return true;
    }};
}

Modifier readHeightmap(Reader& reader, const Json& json)
{
    reader.current().outline.climbs = true;
    return {.move = [map = heightmapOf(json)](Site& site, Random&, Pos& at) {
        at.y = site.height(map, at);
        return at.y > site.minY();
    }};
}

Modifier readSurfaceFilter(Reader& /*reader*/, const Json& json)
{
    return {.move = [map = heightmapOf(json), low = json.integerOr("min_inclusive", INT32_MIN, INT32_MIN, INT32_MAX),
                     high = json.integerOr("max_inclusive", INT32_MAX, INT32_MIN, INT32_MAX)](Site& site, Random&,
                                                                                              Pos& at) {
        const int above = at.y - site.height(map, at);
        return above >= low && above <= high;
    }};
}

Modifier readRandomChoice(Reader& reader, const Json& json)
{
    std::vector<Modifier> choices;
    for (const Json& choice : json["placements"].list())
        choices.push_back(readModifier(reader, choice));
    if (choices.empty())
        json["placements"].fail("it needs at least one placement");
    return {.spread = [choices](Site& site, Random& random, Pos at, std::vector<Pos>& places) {
        const Modifier& chosen = anyOf(choices, random);
        if (chosen.spread)
            chosen.spread(site, random, at, places);
        else if (chosen.count)
            places.assign(static_cast<std::size_t>(std::max(chosen.count(random, at), 0)), at);
        else if (chosen.move(site, random, at))
            places.push_back(at);
    }};
}

constexpr auto modifierKinds = std::to_array<Kind<Modifier>>({
    {"biome",
     [](Reader&, const Json&) {
         return Modifier{.move = [](Site& site, Random&, Pos& at) { return site.isInBiome(at); }};
     }},
    {"in_square",
     [](Reader&, const Json&) {
         return Modifier{.move = [](Site&, Random& random, Pos& at) {
             const int column = random.below(256);
             at += {column & 15, 0, column >> 4};
             return true;
         }};
     }},
    {"rarity_filter",
     [](Reader&, const Json& json) {
         return Modifier{.move = [count = json["chance"].integer(1, INT32_MAX)](Site&, Random& random, Pos&) {
             return oneIn(random, count);
         }};
     }},
    {"random_chance",
     [](Reader&, const Json& json) {
         return Modifier{.move = [chance = chanceOf(json, "chance")](Site&, Random& random, Pos&) {
             return happens(random, chance);
         }};
     }},
    {"block_predicate_filter",
     [](Reader& reader, const Json& json) {
         return Modifier{.move = [test = reader.predicate(json["predicate"])](Site& site, Random&, Pos& at) {
             return test(site, at);
         }};
     }},
    {"surface_water_depth_filter",
     [](Reader&, const Json& json) {
         return Modifier{.move = [depth = json["max_water_depth"].integer()](Site& site, Random&, Pos& at) {
             return site.height(Heightmap::Top, at) - site.height(Heightmap::Ground, at) <= depth;
         }};
     }},
    {"count", readCount},
    {"noise_based_count", readNoiseCount},
    {"noise_threshold_count", readThresholdCount},
    {"count_on_every_layer", readEveryLayer},
    {"fixed_placement", readFixed},
    {"cuboid", readCuboid},
    {"carving_mask", readCarvingMask},
    {"random_offset", readOffset},
    {"offset", readOffset},
    {"environment_scan", readScan},
    {"height_range", readHeightRange},
    {"heightmap", readHeightmap},
    {"surface_relative_threshold_filter", readSurfaceFilter},
    {"randomly_selected", readRandomChoice},
});

} // namespace

Modifier readModifier(Reader& reader, const Json& json)
{
    return kindOf(modifierKinds, json, "placement").read(reader, json);
}

} // namespace terrane::worldgen::features
