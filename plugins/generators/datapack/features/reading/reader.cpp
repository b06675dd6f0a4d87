#include "datapack/features/reading/reader.hpp"

// NOLINTBEGIN(misc-no-recursion): `nesting_` limits the depth.

namespace terrane::worldgen::features {
namespace {

struct NeedsMod : std::runtime_error {
    using std::runtime_error::runtime_error;
};

constexpr std::string_view placedRegistry = "worldgen/placed_feature";

const std::vector<Kind<Grow>>& allFeatureKinds()
{
    static const std::vector<Kind<Grow>> all = [] {
        std::vector<Kind<Grow>> kinds;
        for (const FeatureKinds part :
             {basaltKinds(), caveKinds(), dripstoneKinds(), endKinds(), geodeKinds(), groundKinds(), iceKinds(),
              mushroomKinds(), netherKinds(), oreKinds(), plantKinds(), seaKinds(), selectorKinds(), treeKinds()})
            kinds.insert(kinds.end(), part.begin(), part.end());
        // These are structures in all but name.
        for (const std::string_view name : {"bonus_chest", "desert_well", "end_gateway", "end_platform", "end_podium",
                                            "fossil", "monster_room", "template", "void_start_platform"})
            kinds.push_back({name, [](Reader&, const Json&) { return Grow(); }});
        return kinds;
    }();
    return all;
}

} // namespace

Variants::Variants(Blocks& blocks, std::span<const BlockId> states, std::string_view property, std::string_view value)
{
    for (const BlockId state : states)
        pairs_.emplace_back(state, withProperty(blocks, state, property, value));
}

Feature Reader::attempt(const Json& json, const std::function<void()>& read)
{
    Feature outer = std::exchange(current_, {});
    try {
        read();
    } catch (const NeedsMod& problem) {
        data.warn(std::format("{}; the feature is left out", problem.what()));
        current_ = {};
    }
    if (++current_.outline.depth > maxDepth)
        json.fail("its features and placements nest deeper than the limit of {}", maxDepth);
    return std::exchange(current_, std::move(outer));
}

void Reader::include(const Outline& part)
{
    Outline& whole = current_.outline;
    whole.hasStamps |= part.hasStamps;
    whole.hasTrees |= part.hasTrees;
    whole.climbs |= part.climbs;
    whole.drawsHeight |= part.drawsHeight;
    whole.depth = std::max(whole.depth, part.depth);
}

void Reader::readFeature(const Json& json)
{
    // From 26.3 on, a feature's keys lie beside its type.
    Grow grow = kindOf(allFeatureKinds(), json, "feature").read(*this, json.find("config").value_or(json));
    current_.grow = std::move(grow);
}

const Feature& Reader::feature(const Json& reference)
{
    const Nesting::Level level(nesting_, reference);
    const bool isNewForm = reference.isText() && data.find("worldgen/feature", reference.id());
    const bool isOldForm = reference.isText() && data.find("worldgen/configured_feature", reference.id());
    const bool usesNewForm = isNewForm == isOldForm ? data.dataVersion() >= since::java263 : isNewForm;
    const Json json = data.resolve(usesNewForm ? "worldgen/feature" : "worldgen/configured_feature", reference);
    if (!features_.contains(json.identity())) {
        Feature read = attempt(json, [&] { readFeature(json); });
        features_[json.identity()] = &store_.features.emplace_back(std::move(read));
    }
    const Feature& result = *features_[json.identity()];
    include(result.outline);
    return result;
}

void Reader::readPlaced(const Json& json, PlacedFeature& placed)
{
    placed.feature = &feature(json["feature"]);
    for (const Json& modifier : json["placement"].list()) {
        placed.modifiers.push_back(readModifier(*this, modifier));
        const std::string_view type = modifier.type();
        if (type == "height_range")
            placed.heightKnownAfter = placed.modifiers.size();
        if (type == "heightmap") {
            const std::string_view map = modifier["heightmap"].text();
            placed.needsOpenSky = !map.ends_with("_WG") && !map.ends_with("_NO_LEAVES");
        } else if (type == "height_range" || type == "environment_scan") {
            placed.needsOpenSky = false;
        }
    }
    current_.outline.depth += static_cast<int>(std::min<std::size_t>(placed.modifiers.size(), maxDepth));
}

const PlacedFeature& Reader::placed(const Json& reference)
{
    const Nesting::Level level(nesting_, reference);
    const Json json = data.resolve(placedRegistry, reference);
    if (!placed_.contains(json.identity())) {
        PlacedFeature read;
        const Feature whole = attempt(json, [&] {
            PlacedFeature complete;
            readPlaced(json, complete);
            read = std::move(complete);
        });
        if (read.feature == nullptr)
            read.feature = &store_.features.emplace_back();
        read.outline = whole.outline;
        placed_[json.identity()] = &store_.placed.emplace_back(std::move(read));
    }
    const PlacedFeature& result = *placed_[json.identity()];
    include(result.outline);
    return result;
}

std::vector<std::pair<std::string, const PlacedFeature*>> Reader::placedList(const Json& set)
{
    std::vector<std::pair<std::string, const PlacedFeature*>> list;
    if (!set.isText() || !set.text().starts_with('#')) {
        for (const Json& entry : set.oneOrMany())
            list.emplace_back(entry.isText() ? entry.id() : "", &placed(entry));
        return list;
    }
    const Nesting::Level level(nesting_, set);
    for (const std::string& id : data.members(placedRegistry, set)) {
        const std::optional<Json> member = data.find(placedRegistry, id);
        if (!member)
            set.fail("the tag holds {:?}, which is no placed feature", id);
        list.emplace_back(id, &placed(*member));
    }
    return list;
}

std::vector<BlockId> Reader::withEach(BlockId state, std::string_view property,
                                      std::span<const std::string_view> values)
{
    std::vector<BlockId> states;
    states.reserve(values.size());
    for (const std::string_view value : values)
        states.push_back(with(state, property, value));
    return states;
}

std::vector<BlockId> Reader::withEach(BlockId state, std::string_view property, int low, int high)
{
    std::vector<BlockId> states;
    for (int value = low; value <= high; ++value)
        states.push_back(with(state, property, std::to_string(value)));
    return states;
}

std::vector<BlockId> Reader::statesIn(std::span<const std::string> names)
{
    std::vector<BlockId> states;
    states.reserve(names.size());
    for (const std::string& name : names)
        states.push_back(block(name));
    return states;
}

void rejectType(const Json& json, std::string_view what, std::span<const std::string_view> known)
{
    if (json.type().contains(':'))
        throw NeedsMod(json.describeUnknownType(what));
    json.failUnknownType(what, known);
}

void rejectRuleTest(const Json& type)
{
    const std::string id = type.id();
    if (!id.starts_with("minecraft:"))
        throw NeedsMod(std::format("{}: the rule test type {:?} needs the mod {:?}, and Terrane runs no mods",
                                   type.where(), id, id.substr(0, id.find(':'))));
    type.fail("the rule test type {:?} is unknown", type.text());
}

float chanceOf(const Json& json, std::string_view key)
{
    return static_cast<float>(json[key].number(0, 1));
}

float chanceOf(const Json& json, std::string_view key, float fallback)
{
    return json.has(key) ? chanceOf(json, key) : fallback;
}

Pos posOf(const Json& json, int reach)
{
    const std::vector<Json> parts = json.list();
    if (parts.size() != 3)
        json.fail("it needs three numbers, for x, y and z");
    return {parts[0].integer(-reach, reach), parts[1].integer(-reach, reach), parts[2].integer(-reach, reach)};
}

int wayOf(const Json& json)
{
    return static_cast<int>(json.choice({"north", "east", "south", "west", "up", "down"}));
}

IntProvider intsOf(const Json& json, int low, int high)
{
    if (json.has("type") && json.type().contains(':'))
        rejectType(json, "number", {});
    // A provider that can only be uniform has no type.
    if (const Json keys = json.find("value").value_or(json); json.isObject() && !json.has("type")) {
        const int least = keys["min_inclusive"].integer(low, high);
        const int most = keys["max_inclusive"].integer(least, high);
        return {[=](Random& random) { return random.between(least, most); }, least, most};
    }
    return readIntProvider(json, low, high);
}

} // namespace terrane::worldgen::features

// NOLINTEND(misc-no-recursion)
