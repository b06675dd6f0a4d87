#include "upgrade/items.hpp"

#include "base/text.hpp"
#include "formats/legacy.hpp"
#include "upgrade/block_entities.hpp"
#include "upgrade/entities.hpp"
#include "upgrade/item_components.hpp"
#include "upgrade/text_components.hpp"

#include <algorithm>
#include <utility>

namespace terrane {
namespace {

using nbt::Value;

using dataVersions::uuidsAsInts;

constexpr int loreAsJson = 1803;

constexpr auto itemRenames = std::to_array<Conversion::Rename>({
    {1510, "evocation_illager_spawn_egg", "evoker_spawn_egg"},
    {1510, "vindication_illager_spawn_egg", "vindicator_spawn_egg"},
    {1800, "cactus_green", "green_dye"},
    {1800, "rose_red", "red_dye"},
    {1800, "dandelion_yellow", "yellow_dye"},
    {1802, "stone_slab", "smooth_stone_slab"},
    {1802, "sign", "oak_sign"},
    {2509, "zombie_pigman_spawn_egg", "zombified_piglin_spawn_egg"},
    {2680, "grass_path", "dirt_path"},
    {3692, "grass", "short_grass"},
    {3800, "scute", "turtle_scute"},
    {4541, "chain", "iron_chain"},
});

constexpr auto enchantmentNumbers = std::to_array<std::pair<int, std::string_view>>({{0, "protection"},
                                                                                     {1, "fire_protection"},
                                                                                     {2, "feather_falling"},
                                                                                     {3, "blast_protection"},
                                                                                     {4, "projectile_protection"},
                                                                                     {5, "respiration"},
                                                                                     {6, "aqua_affinity"},
                                                                                     {7, "thorns"},
                                                                                     {8, "depth_strider"},
                                                                                     {9, "frost_walker"},
                                                                                     {10, "binding_curse"},
                                                                                     {16, "sharpness"},
                                                                                     {17, "smite"},
                                                                                     {18, "bane_of_arthropods"},
                                                                                     {19, "knockback"},
                                                                                     {20, "fire_aspect"},
                                                                                     {21, "looting"},
                                                                                     {22, "sweeping"},
                                                                                     {32, "efficiency"},
                                                                                     {33, "silk_touch"},
                                                                                     {34, "unbreaking"},
                                                                                     {35, "fortune"},
                                                                                     {48, "power"},
                                                                                     {49, "punch"},
                                                                                     {50, "flame"},
                                                                                     {51, "infinity"},
                                                                                     {61, "luck_of_the_sea"},
                                                                                     {62, "lure"},
                                                                                     {70, "mending"},
                                                                                     {71, "vanishing_curse"}});

std::span<Value> itemsOf(Value* list)
{
    return list ? std::span(list->items()) : std::span<Value>();
}

Value* memberOf(Value* compound, std::string_view name)
{
    return compound ? compound->find(name) : nullptr;
}

void convertEnchantmentIds(Value* list, bool toNames)
{
    for (Value& entry : itemsOf(list))
        for (const auto& [number, name] : enchantmentNumbers)
            if (toNames ? entry["id"].asInteger(-1) == number : vanillaName(entry["id"].asText()) == name)
                entry.set("id", toNames ? Value::text(withNamespace(name)) : Value::integral(nbt::Type::Short, number));
}

/// Converts an item to 1.13, before which `Damage` held its variant as well as its wear. Returns the new id.
std::string flatten(Value& item, Value& tag, const std::string& id)
{
    const int damage = item.take("Damage").asInteger();
    const std::string name(vanillaName(id));
    tag.rename("ench", "Enchantments");
    for (const char* list : {"Enchantments", "StoredEnchantments"})
        convertEnchantmentIds(tag.find(list), true);
    if (const auto flattened = flattenedItem({name, damage}))
        return withNamespace(*flattened);
    if (name == "spawn_egg") {
        const std::string entity = tag["EntityTag"]["id"].asText();
        if (tag["EntityTag"].members().size() <= 1)
            tag.take("EntityTag");
        return withNamespace(entity.empty() ? "pig" : entity) + "_spawn_egg";
    }
    if (name == "filled_map" || damage != 0)
        tag.set(name == "filled_map" ? "map" : "Damage", Value::integer(damage));
    return id;
}

std::string unflatten(Value& item, Value& tag, const std::string& id)
{
    const std::string name(vanillaName(id));
    const std::optional<LegacyItem> old = legacyItemOf(name);
    const int wear = tag.take(name == "filled_map" ? "map" : "Damage").asInteger();
    item.set("Damage", Value::integral(nbt::Type::Short, old ? old->damage : wear));
    for (const char* list : {"Enchantments", "StoredEnchantments"})
        convertEnchantmentIds(tag.find(list), false);
    tag.rename("Enchantments", "ench");
    if (!name.ends_with("_spawn_egg"))
        return old ? withNamespace(old->name) : id;
    tag.set("EntityTag", Value::compound({{"id", Value::text(id.substr(0, id.rfind("_spawn_egg")))}}));
    return "minecraft:spawn_egg";
}

/// 1.16 spelt `generic.attackDamage` as `generic.attack_damage`, and joined the halves of each UUID.
void modernizeModifier(Value& modifier)
{
    modifier.set("AttributeName", Value::text(snakeCaseOf(modifier["AttributeName"].asText())));
    const auto half = [&](const char* key) {
        const Value value = modifier.take(key);
        return nbt::Tag(value.type(), value.payload()).integer().value_or(0);
    };
    const std::int64_t most = half("UUIDMost");
    const std::int64_t least = half("UUIDLeast");
    modifier.set("UUID", Value::array(nbt::Type::Ints, std::array{most >> 32, most, least >> 32, least}));
}

/// Converts the texts, items and entities inside an item, whether they are in its tag or its components.
// NOLINTNEXTLINE(misc-no-recursion): Items hold items, as deeply as NBT may nest.
void convertNestedData(Value& tag, Value& components, std::string_view name, Conversion& conversion)
{
    convertFormerPlainText(memberOf(tag.find("display"), "Name"), dataVersions::namedBlocks, conversion);
    for (Value& line : itemsOf(memberOf(tag.find("display"), "Lore")))
        convertFormerPlainText(&line, loreAsJson, conversion);
    for (Value& page : itemsOf(name == "written_book" ? tag.find("pages") : nullptr))
        convertComponent(&page, conversion);
    for (Value& modifier : itemsOf(conversion.upgradesPast(uuidsAsInts) ? tag.find("AttributeModifiers") : nullptr))
        modernizeModifier(modifier);
    convertOwnerId(tag.find("SkullOwner"), conversion);
    convertItemsIn(tag, conversion);

    convertFormerPlainText(components.find("minecraft:custom_name"), dataVersions::namedBlocks, conversion);
    convertComponent(components.find("minecraft:item_name"), conversion);
    for (Value& line : itemsOf(components.find("minecraft:lore")))
        convertFormerPlainText(&line, loreAsJson, conversion);
    for (Value& page : itemsOf(memberOf(components.find("minecraft:written_book_content"), "pages")))
        convertComponent(page["raw"] ? page.find("raw") : &page, conversion);
    convertItemsIn(components, conversion);
    if (Value* slots = components.find("minecraft:container")) {
        for (Value& slot : slots->items())
            convertItemsIn(slot, conversion);
        std::erase_if(slots->items(), [](const Value& slot) { return !slot["item"]; });
    }
    for (Value* data : {tag.find("BlockEntityTag"), components.find("minecraft:block_entity_data")})
        if (data)
            convertBlockEntity(*data, conversion);
    for (Value* data : {tag.find("EntityTag"), components.find("minecraft:entity_data")})
        if (data)
            convertEntity(*data, conversion);
}

bool releaseHasItem(std::string_view id, int dataVersion)
{
    const auto& items = BlockRegistry::vanilla().items();
    const auto found = items.find(vanillaName(id));
    return found == items.end() || found->second.versions.contains(std::max(dataVersion, dataVersions::java113));
}

} // namespace

// NOLINTBEGIN(misc-no-recursion): Items hold items, as deeply as NBT may nest.
void convertItem(Value& item, Conversion& conversion)
{
    // Some lists of the newest releases hold a bare name for one item.
    if (const Value bare = item[""] ? item[""] : item; bare.type() == nbt::Type::Text)
        item = Value::compound({{"id", bare}, {"count", Value::integer(1)}});
    if (!item["id"])
        return;
    const int number = item["id"].asInteger(-1);
    std::string id = number < 0 ? item["id"].asText() : std::string(legacyBlockName(number).value_or(""));
    if (id.empty()) {
        conversion.losses.insert("items that have only a number, as before 1.8");
        item = Value::compound();
        return;
    }
    id = withNamespace(id);
    Value tag = item["tag"].isCompound() ? item.take("tag") : Value::compound();
    Value components = item.take("components");
    convertNestedData(tag, components, vanillaName(id), conversion);

    if (conversion.upgradesPast(dataVersions::namedBlocks))
        id = flatten(item, tag, id);
    id = conversion.renamed(id, itemRenames);
    if (conversion.to < conversion.from && !releaseHasItem(id, conversion.to)) {
        conversion.losses.insert(std::format("the item {}", vanillaName(id)));
        item = Value::compound();
        return;
    }
    if (conversion.upgradesPast(dataVersions::itemComponents)) {
        item.set("count", Value::integer(std::clamp(item.take("Count").asInteger(1), 1, 99)));
        components = componentsOfTag(std::exchange(tag, {}), vanillaName(id), conversion);
    }
    convertComponents(components, conversion);
    if (conversion.downgradesPast(dataVersions::itemComponents)) {
        item.set("Count", Value::byte(item.take("count").asInteger(1)));
        tag = tagOfComponents(std::exchange(components, {}), conversion);
    }
    if (conversion.downgradesPast(dataVersions::namedBlocks))
        id = unflatten(item, tag, id);

    item.set("id", Value::text(id));
    if (!tag.members().empty())
        item.set("tag", std::move(tag));
    if (!components.members().empty())
        item.set("components", std::move(components));
}

void convertItemsIn(Value& holder, Conversion& conversion)
{
    for (const char* name : {"Item", "item", "RecordItem", "Book", "SaddleItem", "ArmorItem", "DecorItem",
                             "body_armor_item", "FireworksItem", "Trident", "buy", "buyB", "sell"})
        if (Value* item = holder.find(name); item != nullptr && item->isCompound()) {
            convertItem(*item, conversion);
            if (!(*item)["id"] || (*item)["id"].asText() == "minecraft:air")
                holder.take(name);
        }
    for (const char* name :
         {"Items", "Inventory", "ChargedProjectiles", "minecraft:bundle_contents", "minecraft:charged_projectiles"})
        if (Value* list = holder.find(name)) {
            for (Value& item : list->items())
                convertItem(item, conversion);
            std::erase_if(list->items(), [](const Value& item) { return !item["id"]; });
        }
    // In these lists an item's index is its slot, so empty items must stay.
    for (const char* name : {"HandItems", "ArmorItems"})
        for (Value& item : itemsOf(holder.find(name)))
            convertItem(item, conversion);
    if (Value* equipment = holder.find("equipment")) {
        for (Value::Member& slot : equipment->members())
            convertItem(slot.second, conversion);
        std::erase_if(equipment->members(), [](const Value::Member& slot) { return !slot.second["id"]; });
    }
    for (Value& trade : itemsOf(memberOf(holder.find("Offers"), "Recipes")))
        convertItemsIn(trade, conversion);
}
// NOLINTEND(misc-no-recursion)

void convertOwnerId(Value* owner, const Conversion& conversion)
{
    if (owner != nullptr && conversion.upgradesPast(uuidsAsInts))
        owner->set("Id", uuidOfText(owner->take("Id").asText()));
}

} // namespace terrane
