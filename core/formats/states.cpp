#include "formats/states.hpp"

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "formats/legacy.hpp"

#include <set>

namespace terrane {
namespace {

struct Rename {
    int version;
    std::string_view before, after;
};

constexpr auto renames = std::to_array<Rename>({
    {dataVersions::java114, "minecraft:sign", "minecraft:oak_sign"},
    {dataVersions::java114, "minecraft:wall_sign", "minecraft:oak_wall_sign"},
    {2680, "minecraft:grass_path", "minecraft:dirt_path"},
    {3692, "minecraft:grass", "minecraft:short_grass"},
    {4541, "minecraft:chain", "minecraft:iron_chain"},
});

void convertWall(StateText& state, int to)
{
    constexpr int tallWalls = 2503;
    for (const char* side : {"north", "east", "south", "west"})
        if (const auto found = state.properties.find(side); found != state.properties.end()) {
            std::string& value = found->second;
            const bool joins = value != "false" && value != "none";
            if (to < tallWalls)
                value = joins ? "true" : "false";
            else if (value != "tall")
                value = joins ? "low" : "none";
        }
}

void convertCauldron(StateText& state, int to)
{
    constexpr int filledCauldrons = 2679;
    if (to < filledCauldrons)
        state.name = "minecraft:cauldron";
    else if (state["level"] == "0")
        state.properties.erase("level");
    else if (!state["level"].empty())
        state.name = "minecraft:water_cauldron";
}

/// Replaces one property with another. Each pair has an old value and a new one.
void convertProperty(StateText& state, bool toNew, std::pair<const char*, const char*> keys,
                     std::initializer_list<std::pair<std::string_view, std::string_view>> values)
{
    const char* const from = toNew ? keys.first : keys.second;
    for (const auto& [before, after] : values)
        if (state[from] == (toNew ? before : after)) {
            state.properties.erase(from);
            state.properties[toNew ? keys.second : keys.first] = toNew ? after : before;
        }
}

bool isInSomeRelease(const StateText& state)
{
    return std::ranges::any_of(BlockRegistry::vanilla().history(vanillaName(state.name)), [&](const BlockType* type) {
        return std::ranges::all_of(state.properties,
                                   [&](const auto& property) { return type->allows(property.first, property.second); });
    });
}

/// From 26.3 a state may leave out its defaults. Terrane would take a fence without sides for one that is to be joined,
/// and a sign without a rotation for one of 1.21.
void spellOutDefaults(StateText& state)
{
    const BlockType* type = BlockRegistry::vanilla().latest(vanillaName(state.name));
    for (const char* key : {"north", "east", "south", "west", "shape", "rotation"})
        if (const BlockType::Property* property = type ? type->property(key) : nullptr)
            state.properties.emplace(key, property->defaultValue);
}

void writeProperties(nbt::Writer& out, std::string_view name, const StateText& state)
{
    if (state.properties.empty())
        return;
    out.open(name);
    for (const auto& [key, value] : state.properties)
        out.text(key, value);
    out.close();
}

} // namespace

StateText::StateText(std::string_view state) : name(state.substr(0, state.find('[')))
{
    if (state.size() > name.size() + 1)
        for (const std::string_view property :
             split(state.substr(name.size() + 1, state.size() - name.size() - 2), ','))
            properties.emplace(property.substr(0, property.find('=')), property.substr(property.find('=') + 1));
}

StateText::StateText(nbt::Tag entry)
{
    const nbt::Tag old = entry["Name"];
    const nbt::Tag id = entry.type() == nbt::Type::Text ? entry : old.orElse(entry["id"]).orElse(entry[""]);
    if (id.type() != nbt::Type::Text)
        throwError(ErrorCode::Damaged, "it is damaged: an entry of a palette names no block");
    name = id.body().contains(':') ? std::string(id.body()) : std::format("minecraft:{}", id.body());
    entry[old ? "Properties" : "properties"].forEachMember(
        [this](std::string_view key, nbt::Tag value) { properties.emplace(key, value.body()); });
    if (!old)
        spellOutDefaults(*this);
}

std::string StateText::text() const
{
    std::string state = name;
    for (const auto& [key, value] : properties)
        state.append(state.size() == name.size() ? "[" : ",").append(key).append("=").append(value);
    return properties.empty() ? state : state + ']';
}

void writePalette(nbt::Writer& out, std::string_view name, std::span<const StateText* const> states, int dataVersion)
{
    const bool isOld = dataVersion < dataVersions::bareStates;
    if (!isOld && std::ranges::all_of(states, [](const StateText* state) { return state->properties.empty(); })) {
        const auto nameOf = [](const StateText* state) { return std::string_view(state->name); };
        out.texts(name, std::vector(std::from_range, states | std::views::transform(nameOf)));
        return;
    }
    out.list(name, nbt::Type::Compound, states.size());
    for (const StateText* state : states) {
        const char* const newKey = state->properties.empty() ? "" : "id";
        out.text(isOld ? "Name" : newKey, state->name);
        writeProperties(out, isOld ? "Properties" : "properties", *state);
        out.close();
    }
}

std::string_view StateText::operator[](std::string_view key) const
{
    const auto found = properties.find(key);
    return found == properties.end() ? std::string_view() : found->second;
}

const BlockType* StateText::type() const
{
    const BlockType* current = BlockRegistry::vanilla().find(vanillaName(name), dataVersions::current);
    return current ? current : BlockRegistry::vanilla().latest(vanillaName(name));
}

std::string convertState(std::string_view state, int from, int to)
{
    if (from < dataVersions::namedBlocks && state.starts_with("minecraft:"))
        if (const StateText old(state); !isInSomeRelease(old))
            if (const std::optional<std::string> renamed = stateOfOldName(old))
                return convertFlattenedState(*renamed, dataVersions::current, to);
    return convertFlattenedState(state, from, to);
}

std::string convertFlattenedState(std::string_view state, int from, int to)
{
    StateText converted(state);
    std::string& name = converted.name;
    if (!name.starts_with("minecraft:"))
        return std::string(state);

    for (const auto& [version, before, after] : renames)
        if (name == before || name == after)
            name = to < version ? before : after;
    if (name == "minecraft:smooth_stone_slab" || (name == "minecraft:stone_slab" && from < dataVersions::java114))
        name = to < dataVersions::java114 ? "minecraft:stone_slab" : "minecraft:smooth_stone_slab";
    if (name.ends_with("_wall"))
        convertWall(converted, to);
    if (name == "minecraft:cauldron" || name == "minecraft:water_cauldron")
        convertCauldron(converted, to);
    if (name == "minecraft:creaking_heart")
        convertProperty(converted, to > dataVersions::java1214, {"active", "creaking_heart_state"},
                        {{"true", "awake"}, {"false", "uprooted"}, {"false", "dormant"}});
    if (name == "minecraft:jigsaw")
        convertProperty(converted, to >= dataVersions::java116, {"facing", "orientation"},
                        {{"down", "down_south"},
                         {"up", "up_north"},
                         {"north", "north_up"},
                         {"south", "south_up"},
                         {"west", "west_up"},
                         {"east", "east_up"}});
    return converted.text();
}

FittedState::FittedState(std::string_view text, int from, int to) : state(convertState(text, from, to))
{
    const std::string_view name = vanillaName(state.name);
    const BlockRegistry& registry = BlockRegistry::vanilla();
    const BlockType* type = registry.find(name, to);
    lacksBlock = type == nullptr && !name.empty();
    if (type == nullptr)
        return;
    std::erase_if(state.properties, [&](const auto& entry) {
        if (type->allows(entry.first, entry.second))
            return false;
        const BlockType::Property* newest = registry.latest(name)->property(entry.first);
        if (newest == nullptr || newest->defaultValue != entry.second)
            lost.push_back(std::format("{}={}", entry.first, entry.second));
        return true;
    });
    // A default can change, as that of a sign's rotation did in 26.1.
    if (const BlockType* origin = registry.find(name, from); origin != nullptr && origin != type)
        for (const BlockType::Property& property : origin->properties)
            if (type->allows(property.name, property.defaultValue) &&
                type->property(property.name)->defaultValue != property.defaultValue)
                state.properties.emplace(property.name, property.defaultValue);
}

std::optional<int> firstVersionWith(std::string_view state, int from)
{
    std::set<int> versions;
    for (const Release& end : {Release::all()[1], Release::newest()})
        for (const BlockType* type :
             BlockRegistry::vanilla().history(vanillaName(StateText(convertState(state, from, end.dataVersion)).name)))
            versions.insert(type->versions.first);
    // The stone slab of 1.13 is another block, which later releases call smooth.
    if (StateText(state).name == "minecraft:stone_slab" && from >= dataVersions::java114)
        return dataVersions::java114;
    const auto found =
        std::ranges::find_if(versions, [&](int to) { return FittedState(state, from, to).isLossless(); });
    return found == versions.end() ? std::nullopt : std::optional(*found);
}

Result<> checkSpelling(const StateText& state)
{
    const BlockRegistry& registry = BlockRegistry::vanilla();
    const std::string_view name = vanillaName(state.name);
    const auto types = registry.history(name);
    if (name.empty())
        return {};
    if (types.empty()) {
        const std::vector<std::string_view> names = registry.blocksIn(Release::newest().dataVersion);
        const std::string renamed = StateText(stateOfOldName(state).value_or("")).name;
        if (renamed.empty() && registry.items().contains(name) && editDistance(name, nearestSpelling(name, names)) > 2)
            return failure(ErrorCode::Invalid, "{} is an item or an entity in Minecraft, and no block", name);
        return failure(ErrorCode::Invalid, "Minecraft has no block {}; did you mean {}?", name,
                       renamed.empty() ? nearestSpelling(name, names) : vanillaName(renamed));
    }
    for (const auto& entry : state.properties) {
        if (std::ranges::any_of(types, [&](const BlockType* type) { return type->allows(entry.first, entry.second); }))
            continue;
        if (const BlockType::Property* property = types.back()->property(entry.first))
            return failure(ErrorCode::Invalid, "the {} of {} cannot be {}; did you mean {}? It takes {}", entry.first,
                           name, entry.second, nearestSpelling(entry.second, property->values),
                           joined(property->values));
        const auto keys = types.back()->properties | std::views::transform(&BlockType::Property::name);
        if (keys.empty())
            return failure(ErrorCode::Invalid, "{} has no property {}, nor any other", name, entry.first);
        return failure(ErrorCode::Invalid, "{} has no property {}; did you mean {}? It has {}", name, entry.first,
                       nearestSpelling(entry.first, keys), joined(keys));
    }
    return {};
}

} // namespace terrane
