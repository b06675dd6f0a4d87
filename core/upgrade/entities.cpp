#include "upgrade/entities.hpp"

#include "base/text.hpp"
#include "formats/block_registry.hpp"
#include "upgrade/creatures.hpp"
#include "upgrade/items.hpp"
#include "upgrade/text_components.hpp"

#include <algorithm>

namespace terrane {
namespace {

using nbt::Value;

constexpr auto entityRenames = std::to_array<Conversion::Rename>({
    {1510, "commandblock_minecart", "command_block_minecart"},
    {1510, "ender_crystal", "end_crystal"},
    {1510, "snowman", "snow_golem"},
    {1510, "evocation_illager", "evoker"},
    {1510, "evocation_fangs", "evoker_fangs"},
    {1510, "illusion_illager", "illusioner"},
    {1510, "vindication_illager", "vindicator"},
    {1510, "villager_golem", "iron_golem"},
    {1510, "xp_orb", "experience_orb"},
    {1510, "xp_bottle", "experience_bottle"},
    {1510, "eye_of_ender_signal", "eye_of_ender"},
    {1510, "fireworks_rocket", "firework_rocket"},
    {2509, "zombie_pigman", "zombified_piglin"},
});

/// Before 1.11, ids were spelt like `ItemFrame`, and schematics do not say how old they are.
std::string entityIdOf(const std::string& stored)
{
    constexpr auto spellings =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"MinecartRideable", "minecart"},
                                                                      {"MinecartChest", "chest_minecart"},
                                                                      {"MinecartHopper", "hopper_minecart"},
                                                                      {"MinecartFurnace", "furnace_minecart"},
                                                                      {"MinecartTNT", "tnt_minecart"},
                                                                      {"EntityHorse", "horse"},
                                                                      {"PigZombie", "zombie_pigman"},
                                                                      {"LavaSlime", "magma_cube"},
                                                                      {"MushroomCow", "mooshroom"},
                                                                      {"Ozelot", "ocelot"},
                                                                      {"SnowMan", "snowman"},
                                                                      {"WitherBoss", "wither"}});
    if (stored.contains(':'))
        return stored;
    const auto* const found = std::ranges::find(spellings, stored, [](const auto& entry) { return entry.first; });
    return withNamespace(found == spellings.end() ? snakeCaseOf(stored) : found->second);
}

void convertHanging(Value& entity, std::string_view name, const Conversion& conversion)
{
    constexpr int paintingVariants = 3090;
    const int facing = entity["Facing"].asInteger();
    if (name == "item_frame" && conversion.upgradesPast(dataVersions::namedBlocks))
        entity.set("Facing", Value::byte(frameFacingByHeading[facing & 3]));
    else if (name == "item_frame" && conversion.downgradesPast(dataVersions::namedBlocks))
        entity.set("Facing", Value::byte(static_cast<int>(std::ranges::find(frameFacingByHeading, facing) -
                                                          frameFacingByHeading.begin()) &
                                         3));
    if (name != "painting")
        return;
    if (conversion.upgradesPast(dataVersions::namedBlocks))
        entity.set("Motive", Value::text(withNamespace(snakeCaseOf(entity["Motive"].asText()))));
    conversion.renameMembers(entity, paintingVariants, {{"Motive", "variant"}, {"Facing", "facing"}});
}

/// 1.14 made a villager's profession and career into one name.
void convertVillager(Value& entity)
{
    const std::array<std::vector<const char*>, 6> careers{{{"farmer", "fisherman", "shepherd", "fletcher"},
                                                           {"librarian", "cartographer"},
                                                           {"cleric"},
                                                           {"armorer", "weaponsmith", "toolsmith"},
                                                           {"butcher", "leatherworker"},
                                                           {"nitwit"}}};
    const auto& choices = careers[std::clamp(entity.take("Profession").asInteger(), 0, 5)];
    const char* career =
        choices[std::clamp(entity.take("Career").asInteger(1), 1, static_cast<int>(choices.size())) - 1];
    const int level = std::clamp(entity.take("CareerLevel").asInteger(1), 1, 5);
    entity.set("VillagerData", Value::compound({{"type", Value::text("minecraft:plains")},
                                                {"profession", Value::text(withNamespace(career))},
                                                {"level", Value::integer(level)}}));
    // Without experience, a villager would lose its profession and its trades.
    entity.set("Xp", Value::integer(std::array{1, 10, 70, 150, 250}[level - 1]));
}

/// From 1.21.2, each wood has a boat of its own.
std::string convertBoat(Value& entity, const std::string& id, const Conversion& conversion)
{
    constexpr int boatsByWood = 4067;
    const std::string name(vanillaName(id));
    if (conversion.upgradesPast(boatsByWood) && (name == "boat" || name == "chest_boat")) {
        const std::string wood = entity["Type"] ? entity.take("Type").asText() : "oak";
        return std::format("minecraft:{}_{}{}", wood, name == "boat" ? "" : "chest_",
                           wood == "bamboo" ? "raft" : "boat");
    }
    if (!conversion.downgradesPast(boatsByWood) || (!name.ends_with("_boat") && !name.ends_with("_raft")))
        return id;
    const std::size_t chest = name.find("_chest_");
    entity.set("Type", Value::text(name.substr(0, std::min(chest, name.size() - 5))));
    return chest == std::string::npos ? "minecraft:boat" : "minecraft:chest_boat";
}

/// From 1.21.5, all that is worn or held is in one compound.
void convertEquipment(Value& entity, const Conversion& conversion)
{
    using Slots = std::pair<const char*, std::vector<const char*>>;
    const std::array lists{Slots{"HandItems", {"mainhand", "offhand"}},
                           Slots{"ArmorItems", {"feet", "legs", "chest", "head"}}};
    if (conversion.upgradesPast(dataVersions::textAsNbt)) {
        Value equipment =
            Value::compound({{"body", entity.take("body_armor_item")}, {"saddle", entity.take("SaddleItem")}});
        for (const auto& [list, slots] : lists)
            for (const Value old = entity.take(list); const auto& [slot, item] : std::views::zip(slots, old.items()))
                if (item["id"])
                    equipment.set(slot, item);
        if (!equipment.members().empty())
            entity.set("equipment", std::move(equipment));
    } else if (const Value equipment =
                   conversion.downgradesPast(dataVersions::textAsNbt) ? entity.take("equipment") : Value()) {
        for (const auto& [list, slots] : lists)
            entity.set(list, Value::list({std::from_range, slots | std::views::transform([&](const char* slot) {
                                                               return equipment[slot] ? equipment[slot]
                                                                                      : Value::compound();
                                                           })}));
        entity.set("body_armor_item", equipment["body"]);
        entity.set("SaddleItem", equipment["saddle"]);
    }
}

} // namespace

// NOLINTNEXTLINE(misc-no-recursion): Riders nest as deeply as NBT may.
void convertEntity(Value& entity, Conversion& conversion)
{
    constexpr int villagerData = 1918;
    constexpr int separateCats = 1904;
    std::string id = conversion.renamed(entityIdOf(entity["id"].asText()), entityRenames);
    if (id == "minecraft:ocelot" && conversion.upgradesPast(separateCats) && entity["CatType"].asInteger() > 0)
        id = "minecraft:cat";
    const std::string_view name = vanillaName(id);
    if (entity["id"])
        entity.set("id", Value::text(convertBoat(entity, id, conversion)));
    if (conversion.from < dataVersions::namedBlocks && entity["CustomName"].asText().empty())
        entity.take("CustomName");
    convertFormerPlainText(entity.find("CustomName"), dataVersions::namedBlocks, conversion);
    if (name == "text_display")
        convertComponent(entity.find("text"), conversion);
    convertItemsIn(entity, conversion);
    convertEquipment(entity, conversion);
    convertCreature(entity, name, conversion);
    convertHanging(entity, name, conversion);
    if (name == "villager" && conversion.upgradesPast(villagerData))
        convertVillager(entity);
    if (Value* riders = entity.find("Passengers"))
        for (Value& rider : riders->items())
            convertEntity(rider, conversion);
}

} // namespace terrane
