// These features only place others.
#include "datapack/features/reading/reader.hpp"

namespace terrane::worldgen::features {
namespace {

std::vector<const PlacedFeature*> readParts(Reader& reader, const Json& json)
{
    std::vector<const PlacedFeature*> parts;
    for (const auto& [id, part] : reader.placedList(json["features"]))
        parts.push_back(part);
    return parts;
}

Grow readRandomSelector(Reader& reader, const Json& json)
{
    std::vector<std::pair<float, const PlacedFeature*>> choices;
    for (const Json& choice : json["features"].list()) {
        const float chance = chanceOf(choice, "chance");
        choices.emplace_back(chance, &reader.placed(choice["feature"]));
    }
    return [choices, &usual = reader.placed(json["default"])](Site& site, Random& random, Pos at) {
        site.spend(static_cast<int>(choices.size() / 8));
        for (const auto& [chance, choice] : choices)
            if (happens(random, chance))
                return (*choice)(site, random, at);
        return usual(site, random, at);
    };
}

Grow readEvenSelector(Reader& reader, const Json& json)
{
    const std::vector<const PlacedFeature*> choices = readParts(reader, json);
    if (choices.empty())
        json["features"].fail("it needs at least one feature");
    return [choices](Site& site, Random& random, Pos at) { return (*anyOf(choices, random))(site, random, at); };
}

Grow readWeightedSelector(Reader& reader, const Json& json)
{
    std::vector<const PlacedFeature*> choices;
    for (const Json& choice : json["features"].list())
        choices.push_back(&reader.placed(choice["data"]));
    return [choices, weights = Weights(json["features"])](Site& site, Random& random, Pos at) {
        return (*choices[weights.pick(random)])(site, random, at);
    };
}

Grow readBooleanSelector(Reader& reader, const Json& json)
{
    return [&first = reader.placed(json["feature_true"]), &second = reader.placed(json["feature_false"])](
               Site& site, Random& random, Pos at) { return (random.flag() ? first : second)(site, random, at); };
}

Grow readSequence(Reader& reader, const Json& json)
{
    const std::vector<const PlacedFeature*> parts = readParts(reader, json);
    // The other parts only prepare for a structure, or decorate it.
    if (std::ranges::any_of(parts, [](const PlacedFeature* part) { return !part->feature->grow; }))
        return {};
    return [parts](Site& site, Random& random, Pos at) {
        return std::ranges::all_of(parts, [&](const PlacedFeature* part) {
            return (site.stamper != nullptr && !part->outline.hasStamps) || (*part)(site, random, at);
        });
    };
}

Grow readOverlay(Reader& reader, const Json& json)
{
    return [parts = readParts(reader, json)](Site& site, Random& random, Pos at) {
        bool isPlaced = false;
        for (const PlacedFeature* part : parts)
            isPlaced |= (*part)(site, random, at);
        return isPlaced;
    };
}

Grow readPatch(Reader& reader, const Json& json)
{
    const int width = json.integerOr("xz_spread", 7, 0, 4096);
    return [tries = json.integerOr("tries", 128, 1, 16 * Reader::maxCount),
            reach = Pos{width, json.integerOr("y_spread", 3, 0, 4096), width},
            &part = reader.placed(json["feature"])](Site& site, Random& random, Pos at) {
        bool isPlaced = false;
        for (int n = 0; n < tries; ++n)
            isPlaced |= part(site, random, at + wobble(random, reach));
        return isPlaced;
    };
}

} // namespace

FeatureKinds selectorKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({
        {"random_selector", readRandomSelector},
        {"simple_random_selector", readEvenSelector},
        {"weighted_random_selector", readWeightedSelector},
        {"random_boolean_selector", readBooleanSelector},
        {"sequence", readSequence},
        {"overlay", readOverlay},
        {"random_patch", readPatch},
        {"flower", readPatch},
        {"no_bonemeal_flower", readPatch},
        {"no_op", [](Reader&, const Json&) -> Grow { return [](Site&, Random&, Pos) { return true; }; }},
    });
    return kinds;
}

} // namespace terrane::worldgen::features
