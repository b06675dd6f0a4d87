#include "formats/states.hpp"

#include "base/text.hpp"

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

} // namespace

StateText::StateText(std::string_view state) : name(state.substr(0, state.find('[')))
{
    if (state.size() > name.size() + 1)
        for (const std::string_view property :
             split(state.substr(name.size() + 1, state.size() - name.size() - 2), ','))
            properties.emplace(property.substr(0, property.find('=')), property.substr(property.find('=') + 1));
}

StateText::StateText(nbt::Tag compound) : name(compound.need("Name", nbt::Type::Text).body())
{
    compound["Properties"].forEachMember(
        [this](std::string_view key, nbt::Tag value) { properties.emplace(key, value.body()); });
}

std::string StateText::text() const
{
    std::string state = name;
    for (const auto& [key, value] : properties)
        state.append(state.size() == name.size() ? "[" : ",").append(key).append("=").append(value);
    return properties.empty() ? state : state + ']';
}

void StateText::write(nbt::Writer& out) const
{
    out.text("Name", name);
    if (!properties.empty()) {
        out.open("Properties");
        for (const auto& [key, value] : properties)
            out.text(key, value);
        out.close();
    }
    out.close();
}

std::string_view StateText::operator[](std::string_view key) const
{
    const auto found = properties.find(key);
    return found == properties.end() ? std::string_view() : found->second;
}

std::string convertState(std::string_view state, int from, int to)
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
    return converted.text();
}

} // namespace terrane
