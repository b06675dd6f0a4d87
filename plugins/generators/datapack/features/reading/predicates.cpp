#include "datapack/features/reading/reader.hpp"

// NOLINTBEGIN(misc-no-recursion): A predicate holds no references, so the parser limits the depth.

namespace terrane::worldgen::features {
namespace {

Pos offsetOf(const Json& json)
{
    return json.has("offset") ? posOf(json["offset"], 16) : Pos{};
}

Predicate inSet(const BlockSet& set, Pos offset)
{
    return [&set, offset](Site& site, Pos at) { return set.contains(site.get(at + offset)); };
}

template <unsigned Bits>
Predicate readHasTrait(Reader& /*reader*/, const Json& json)
{
    return [offset = offsetOf(json)](Site& site, Pos at) { return site.is(at + offset, Bits); };
}

/// The result is `Decisive` as soon as one part's is.
template <bool Decisive>
Predicate readCombination(Reader& reader, const Json& json)
{
    std::vector<Predicate> parts;
    for (const Json& part : json["predicates"].list())
        parts.push_back(reader.predicate(part));
    return [parts = std::move(parts)](Site& site, Pos at) {
        site.spend(static_cast<int>(parts.size() / 8));
        return std::ranges::any_of(parts, [&](const Predicate& part) { return part(site, at) == Decisive; }) ==
               Decisive;
    };
}

Predicate readFluids(Reader& reader, const Json& json)
{
    const std::vector<std::string> fluids = reader.data.members("fluid", json["fluids"]);
    const auto lists = [&](std::string_view id) { return std::ranges::contains(fluids, id); };
    // New land has only still fluids.
    const unsigned bits = (lists("minecraft:water") ? trait::water : 0) | (lists("minecraft:lava") ? trait::lava : 0);
    return [bits, orNone = lists("minecraft:empty"), offset = offsetOf(json)](Site& site, Pos at) {
        const BlockId block = site.get(at + offset);
        return site.traits.is(block, bits) || (orNone && !site.traits.is(block, trait::water | trait::lava));
    };
}

Predicate readVolume(Reader& reader, const Json& json)
{
    return [box = Box(posOf(json["min"], 16), posOf(json["max"], 16)),
            test = reader.predicate(json["match"])](Site& site, Pos at) {
        for (const Pos offset : box) {
            site.spend();
            if (!test(site, at + offset))
                return false;
        }
        return true;
    };
}

Predicate readBiomes(Reader& reader, const Json& json)
{
    std::vector<std::uint8_t> listed(reader.biomes.all().size());
    for (const std::string& id : reader.data.members("worldgen/biome", json["biomes"]))
        if (const std::optional<BiomeId> biome = reader.biomes.find(id))
            listed[*biome] = 1;
    return [listed](Site& site, Pos at) { return site.isInBiome(at, listed); };
}

Predicate readAlways(Reader& /*reader*/, const Json& /*json*/)
{
    return [](Site&, Pos) { return true; };
}

constexpr auto predicateKinds = std::to_array<Kind<Predicate>>({
    {"matching_blocks",
     [](Reader& reader, const Json& json) { return inSet(reader.blocks.readSet(json["blocks"]), offsetOf(json)); }},
    {"matching_block_tag",
     [](Reader& reader, const Json& json) { return inSet(reader.blocks.tag(json["tag"].id()), offsetOf(json)); }},
    {"matching_fluids", readFluids},
    {"matching_biomes", readBiomes},
    {"has_sturdy_face", readHasTrait<trait::sturdy>},
    {"solid", readHasTrait<trait::solid>},
    {"replaceable", readHasTrait<trait::loose>},
    {"would_survive",
     [](Reader& reader, const Json& json) -> Predicate {
         return [block = reader.blocks.read(json["state"]), offset = offsetOf(json)](Site& site, Pos at) {
             return site.supports(block, at + offset);
         };
     }},
    {"inside_world_bounds",
     [](Reader&, const Json& json) -> Predicate {
         return [dy = offsetOf(json).y](Site& site, Pos at) {
             return at.y + dy >= site.minY() && at.y + dy <= site.maxY();
         };
     }},
    {"height_range",
     [](Reader& reader, const Json& json) -> Predicate {
         reader.current().outline.drawsHeight = true;
         return [low = reader.levels.anchor(json["min_inclusive"]), high = reader.levels.anchor(json["max_inclusive"])](
                    Site&, Pos at) { return at.y >= low && at.y <= high; };
     }},
    {"volume_match", readVolume},
    {"any_of", readCombination<true>},
    {"all_of", readCombination<false>},
    {"not",
     [](Reader& reader, const Json& json) -> Predicate {
         return [test = reader.predicate(json["predicate"])](Site& site, Pos at) { return !test(site, at); };
     }},
    {"true", readAlways},
    // Only entities obstruct, and new land has none.
    {"unobstructed", readAlways},
});

} // namespace

Predicate matching(const BlockSet& set)
{
    return inSet(set, {});
}

Predicate Reader::predicate(const Json& json)
{
    return kindOf(predicateKinds, json, "block predicate").read(*this, json);
}

Predicate Reader::predicateOr(const Json& json, std::string_view key, const BlockSet& fallback)
{
    return json.has(key) ? predicate(json[key]) : matching(fallback);
}

} // namespace terrane::worldgen::features

// NOLINTEND(misc-no-recursion)
