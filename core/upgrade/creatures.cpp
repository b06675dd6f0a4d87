#include "upgrade/creatures.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace terrane {
namespace {

using nbt::Value;

constexpr int namedEffects = 3568;

/// Converts a number to the name that replaced it at `change`, or back. Returns a missing value if there is none.
Value convertedChoice(const Value& value, std::string_view words, int change, const Conversion& conversion)
{
    const std::vector<std::string_view> names = split(words, ' ');
    if (const auto number = static_cast<std::size_t>(value.asInteger(-1)); conversion.upgradesPast(change))
        return number < names.size() && names[number] != "-" ? Value::text(withNamespace(names[number])) : Value();
    if (!conversion.downgradesPast(change))
        return value;
    const auto found = std::ranges::find(names, withNamespace(value.asText()), withNamespace);
    return found == names.end() ? Value() : Value::integer(static_cast<int>(found - names.begin()));
}

void convertEffectIn(Value& compound, std::string_view before, std::string_view after, const Conversion& conversion)
{
    constexpr std::string_view effects =
        "- speed slowness haste mining_fatigue strength instant_health instant_damage jump_boost nausea regeneration "
        "resistance fire_resistance water_breathing invisibility blindness night_vision hunger weakness poison wither "
        "health_boost absorption saturation glowing levitation luck unluck slow_falling conduit_power dolphins_grace "
        "bad_omen hero_of_the_village darkness";
    const Value effect = compound.take(conversion.from < namedEffects ? before : after);
    compound.set(conversion.to < namedEffects ? before : after,
                 convertedChoice(effect, effects, namedEffects, conversion));
}

void convertEffects(Value& entity, const Conversion& conversion)
{
    if (Value* effects = entity.find(conversion.from < namedEffects ? "ActiveEffects" : "active_effects"))
        for (Value& effect : effects->items()) {
            convertEffectIn(effect, "Id", "id", conversion);
            conversion.renameMembers(effect, namedEffects,
                                     {{"Ambient", "ambient"},
                                      {"Amplifier", "amplifier"},
                                      {"Duration", "duration"},
                                      {"ShowParticles", "show_particles"},
                                      {"ShowIcon", "show_icon"}});
        }
    conversion.renameMembers(entity, namedEffects, {{"ActiveEffects", "active_effects"}});
}

/// Attribute names went from `generic.maxHealth` through `minecraft:generic.max_health` to `minecraft:max_health`.
std::string attributeNameIn(std::string_view id, int dataVersion)
{
    constexpr int snakeCase = 2523;
    constexpr int commonJumping = 3814;

    if (id.contains(':') && !id.starts_with("minecraft:"))
        return std::string(id);
    std::string name = snakeCaseOf(id.substr(id.find_last_of(":.") + 1));
    if (dataVersion >= dataVersions::plainAttributes)
        return withNamespace(name);
    std::string prefix = name == "spawn_reinforcements" ? "zombie." : "generic.";
    if (name == "jump_strength" && dataVersion < commonJumping)
        prefix = "horse.";
    if (dataVersion >= snakeCase)
        return withNamespace(prefix + name);
    for (std::size_t gap = name.find('_'); gap != std::string::npos && gap + 1 < name.size(); gap = name.find('_'))
        name.replace(gap, 2, 1, static_cast<char>(name[gap + 1] & ~('a' ^ 'A')));
    return prefix + name;
}

void convertAttributes(Value& entity, const Conversion& conversion)
{
    using dataVersions::modifierIds;
    conversion.renameMembers(entity, modifierIds, {{"Attributes", "attributes"}});
    Value* attributes = entity.find(conversion.to < modifierIds ? "Attributes" : "attributes");
    if (attributes == nullptr)
        return;
    for (Value& attribute : attributes->items()) {
        conversion.renameMembers(attribute, modifierIds, {{"Name", "id"}, {"Base", "base"}});
        if (Value* id = attribute.find(conversion.to < modifierIds ? "Name" : "id"))
            *id = Value::text(attributeNameIn(id->asText(), conversion.to));
        if (conversion.downgradesPast(modifierIds))
            attribute.take("modifiers");
        const Value old = conversion.upgradesPast(modifierIds) ? attribute.take("Modifiers") : Value();
        std::vector<Value> modifiers;
        for (const auto& [number, modifier] : old.items() | std::views::enumerate)
            modifiers.push_back(Value::compound({{"id", Value::text(std::format("minecraft:converted_{}", number))},
                                                 {"amount", modifier["Amount"]},
                                                 {"operation", operationNameOf(modifier["Operation"])}}));
        if (!modifiers.empty())
            attribute.set("modifiers", Value::list(std::move(modifiers)));
    }
}

} // namespace

void convertCreature(Value& entity, std::string_view name, const Conversion& conversion)
{
    constexpr int catVariants = 3086;
    constexpr int packedPositions = 4314;
    convertAttributes(entity, conversion);
    convertEffects(entity, conversion);
    if (conversion.upgradesPast(dataVersions::uuidsAsInts))
        entity.set("Owner", uuidOfText(entity.take("OwnerUUID").asText()));
    if (name == "cat") {
        const Value variant = entity.take(conversion.from < catVariants ? "CatType" : "variant");
        entity.set(
            conversion.to < catVariants ? "CatType" : "variant",
            convertedChoice(variant,
                            "tabby black red siamese british_shorthair calico persian ragdoll white jellie all_black",
                            catVariants, conversion));
    }
    conversion.renameMembers(entity, packedPositions, {{"HasEgg", "has_egg"}});
    if (conversion.upgradesPast(packedPositions) && entity["HomePosX"])
        entity.set("home_pos",
                   Value::array(nbt::Type::Ints, std::array<std::int64_t, 3>{entity.take("HomePosX").asInteger(),
                                                                             entity.take("HomePosY").asInteger(),
                                                                             entity.take("HomePosZ").asInteger()}));
}

void convertBeaconEffects(Value& fields, const Conversion& conversion)
{
    convertEffectIn(fields, "Primary", "primary_effect", conversion);
    convertEffectIn(fields, "Secondary", "secondary_effect", conversion);
}

} // namespace terrane
