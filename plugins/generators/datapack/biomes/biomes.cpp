#include "datapack/biomes/biomes.hpp"

#include "base/text.hpp"
#include "formats/releases.hpp"
#include "formats/vanilla_biomes.hpp"

namespace terrane::worldgen {
namespace {

/// Blends the colours of hot and wet, hot and dry, and cold grass, as the game's colour map does.
std::uint32_t tintOfClimate(double temperature, double downfall)
{
    const double warmth = std::clamp(temperature, 0.0, 1.0);
    const double wetness = std::clamp(downfall, 0.0, 1.0) * warmth;
    std::uint32_t tint = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const auto channel = [shift](std::uint32_t colour) { return colour >> shift & 255; };
        tint |= static_cast<std::uint32_t>(wetness * channel(0x47cd33) + (warmth - wetness) * channel(0xbfb755) +
                                           (1 - warmth) * channel(0x80b497))
                << shift;
    }
    return tint;
}

std::uint32_t tintOf(const std::string& id, const Json& biome)
{
    const std::optional<Json> effects = biome.find("effects");
    if (const std::optional<Json> colour = effects ? effects->find("grass_color") : std::nullopt) {
        if (colour->isNumber())
            return static_cast<std::uint32_t>(colour->integer(INT32_MIN, INT32_MAX)) & 0xffffff;
        if (colour->isText() && colour->text().starts_with('#'))
            if (const std::optional<std::uint32_t> value = parseNumber<std::uint32_t>(colour->text().substr(1), 16))
                return *value & 0xffffff;
    }
    if (const std::size_t nearest = nearestVanillaBiome(id); vanillaBiomeId(nearest) == id)
        return vanillaBiomes()[nearest].tint;
    return tintOfClimate(biome["temperature"].number(), biome.numberOr("downfall", 0.5));
}

} // namespace

/// Before 1.21.2, the air cools from the same height whatever the sea's level.
Biomes::Biomes(GameData& data, int seaLevel)
    : data_(data), seaLevel_(data.dataVersion() < dataVersions::java1212 ? 63 : seaLevel)
{
}

BiomeId Biomes::add(const Json& reference)
{
    const std::string id = reference.id();
    const std::optional<BiomeId> known = find(id);
    return known ? *known : add(id, data_.resolve("worldgen/biome", reference));
}

BiomeId Biomes::add(const std::string& id)
{
    const std::optional<BiomeId> known = find(id);
    return known ? *known : add(id, data_.require("worldgen/biome", id));
}

BiomeId Biomes::add(const std::string& id, const Json& json)
{
    if (biomes_.size() == maxCount)
        json.fail("the dimension has more than the limit of {} biomes", maxCount);
    const bool hasThaws =
        json.has("temperature_modifier") && json["temperature_modifier"].choice({"none", "frozen"}) == 1;
    biomes_.push_back({id, json, json["temperature"].single(), hasThaws, tintOf(id, json)});
    return numbers_[id] = static_cast<BiomeId>(biomes_.size() - 1);
}

std::optional<BiomeId> Biomes::find(std::string_view id) const
{
    const auto found = numbers_.find(id);
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

float Biomes::temperatureAt(BiomeId biome, int x, int y, int z) const
{
    float temperature = biomes_[biome].temperature;
    if (biomes_[biome].hasThaws && thaws_.at(x * 0.05, z * 0.05) * 7 + patches_.at(x * 0.2, z * 0.2) < 0.3 &&
        patches_.at(x * 0.09, z * 0.09) < 0.8)
        temperature = 0.2f;
    const int coolsFrom = seaLevel_ + 17;
    if (y <= coolsFrom)
        return temperature;
    const auto wobble = static_cast<float>(snowLine_.at(static_cast<float>(x) / 8, static_cast<float>(z) / 8) * 8);
    return temperature - (wobble + static_cast<float>(y) - static_cast<float>(coolsFrom)) * 0.05f / 40;
}

} // namespace terrane::worldgen
