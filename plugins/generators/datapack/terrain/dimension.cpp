#include "datapack/terrain/dimension.hpp"

#include "base/text.hpp"
#include "formats/save_folder.hpp"

namespace terrane::worldgen {
namespace {

/// As in the game, a pack's dimension takes the place of the world's own.
Json descriptionOf(GameData& data, std::string& id, const std::string& saved)
{
    std::vector<std::string> known = data.ids("dimension");
    if (const auto isMeant = [&](const std::string& other) { return other.ends_with(id.substr(id.find(':'))); };
        id.starts_with("minecraft:") && !id.starts_with("minecraft:the_") && id != "minecraft:overworld" &&
        std::ranges::count_if(known, isMeant) == 1)
        id = *std::ranges::find_if(known, isMeant);
    if (const std::optional<Json> own = data.find("dimension", id))
        return *own;
    if (!saved.empty())
        return data.adopt("the save's settings", saved);
    const Json usual = data.require("worldgen/world_preset", "minecraft:normal")["dimensions"];
    if (const std::optional<Json> found = usual.find(id))
        return *found;
    for (const auto& [other, json] : usual.entries())
        if (!std::ranges::contains(known, other))
            known.emplace_back(other);
    throwError(ErrorCode::NotFound, "there is no dimension {:?}; the game and its packs have {}", id, joined(known));
}

Levels levelsIn(const Json& json)
{
    const Levels levels{json["min_y"].integer(-2032, 2031), json["height"].integer(0, 4064)};
    for (const char* key : {"min_y", "height"})
        if (json[key].integer() % 16 != 0)
            json[key].fail("it must be a multiple of 16");
    if (levels.maxY() > 2031)
        json["height"].fail("with min_y, it must add up to at most 2032");
    return levels;
}

/// Describes the layers of a flat generator by a density and a surface rule.
Json settingsOfLayers(GameData& data, const Json& flat, const Levels& world)
{
    int top = world.minY;
    std::string rules;
    for (const Json& layer : flat["layers"].list()) {
        top = std::min(top + layer["height"].integer(0, 4064), world.maxY() + 1);
        rules += std::format(R"({{"type": "condition", "if_true": {{"type": "not", "invert": {{"type": "y_above",
            "anchor": {{"absolute": {}}}, "surface_depth_multiplier": 0, "add_stone_depth": false}}}},
            "then_run": {{"type": "block", "result_state": "{}"}}}},)",
                             top, layer["block"].id());
    }
    return data.adopt(flat.where(), std::format(R"({{"default_block": "stone", "default_fluid": "air",
        "sea_level": {0}, "noise": {{"min_y": {0}, "height": {1}}},
        "surface_rule": {{"type": "sequence", "sequence": [{2}]}},
        "noise_router": {{"temperature": 0, "vegetation": 0, "continents": 0, "erosion": 0, "depth": 0, "ridges": 0,
            "preliminary_surface_level": {0}, "final_density": {{"type": "y_clamped_gradient",
                "from_y": {3}, "to_y": {4}, "from_value": 1, "to_value": -1}}}}}})",
                                                world.minY, world.height, rules, top - 1, top));
}

} // namespace

Dimension Dimension::find(GameData& data, std::string_view name, const std::string& saved)
{
    std::string id = dimensionIdOf(name);
    const Json description = descriptionOf(data, id, saved);
    const Json type = data.resolve("dimension_type", description["type"]);
    const Levels world = levelsIn(type);
    const Json generator = description["generator"];
    const bool isFlat = generator.type() == "flat";
    if (!isFlat && generator.type() != "noise")
        generator.failUnknownType("generator", std::to_array<std::string_view>({"noise", "flat"}));

    const Json given = generator["settings"];
    const Json settings =
        isFlat ? settingsOfLayers(data, given, world) : data.resolve("worldgen/noise_settings", given);
    const Json source =
        isFlat ? data.adopt(given.where(), std::format(R"({{"type": "fixed", "biome": "{}"}})",
                                                       given.has("biome") ? given["biome"].id() : "plains"))
               : generator["biome_source"];
    const Levels own = levelsIn(settings["noise"]);
    const int bottom = std::max(own.minY, world.minY);
    const Levels levels{bottom, std::min(own.maxY(), world.maxY()) + 1 - bottom,
                        settings["sea_level"].integer(-8192, 8192)};
    if (levels.height <= 0)
        settings["noise"].fail("it shares no layer with its dimension, which runs from {} to {}", world.minY,
                               world.maxY());
    return {id, settings, source, world, levels, isFlat, !isFlat || given.flagOr("features", false)};
}

} // namespace terrane::worldgen
