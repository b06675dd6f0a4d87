#include "upgrade/item_components.hpp"

#include "base/text.hpp"
#include "formats/legacy.hpp"

#include <algorithm>

namespace terrane {
namespace {

using nbt::Value;
using NamePair = std::pair<std::string_view, std::string_view>;

/// These tags became components with their values unchanged.
constexpr auto movedTags = std::to_array<NamePair>({{"Damage", "damage"},
                                                    {"RepairCost", "repair_cost"},
                                                    {"CustomModelData", "custom_model_data"},
                                                    {"map", "map_id"},
                                                    {"Trim", "trim"},
                                                    {"instrument", "instrument"},
                                                    {"Items", "bundle_contents"},
                                                    {"ChargedProjectiles", "charged_projectiles"},
                                                    {"effects", "suspicious_stew_effects"},
                                                    {"BlockStateTag", "block_state"}});
constexpr auto enchantmentTags =
    std::to_array<NamePair>({{"Enchantments", "enchantments"}, {"StoredEnchantments", "stored_enchantments"}});
constexpr auto adventureTags = std::to_array<NamePair>({{"CanDestroy", "can_break"}, {"CanPlaceOn", "can_place_on"}});
constexpr auto sweepingRename =
    std::to_array<Conversion::Rename>({{dataVersions::itemComponents, "sweeping", "sweeping_edge"}});

Value wrappedIn(std::string_view name, Value value)
{
    return value ? Value::compound({{std::string(name), std::move(value)}}) : Value();
}

Value mapList(const Value& list, const auto& convert)
{
    return list ? Value::list({std::from_range, list.items() | std::views::transform(convert)}) : Value();
}

Value explosionOf(const Value& old)
{
    constexpr std::array shapes{"small_ball", "large_ball", "star", "creeper", "burst"};
    return Value::compound({{"shape", Value::text(shapes[std::clamp(old["Type"].asInteger(), 0, 4)])},
                            {"colors", old["Colors"]},
                            {"fade_colors", old["FadeColors"]},
                            {"has_trail", old["Trail"]},
                            {"has_twinkle", old["Flicker"]}});
}

Value modifierOf(const Value& old)
{
    return Value::compound({{"type", Value::text(withNamespace(old["AttributeName"].asText()))},
                            {"name", Value::text(old["Name"].asText())},
                            {"uuid", old["UUID"]},
                            {"amount", Value::number(nbt::Type::Double, old["Amount"].asNumber())},
                            {"operation", operationNameOf(old["Operation"])},
                            {"slot", old["Slot"]}});
}

void addBookComponents(Value& components, Value& tag, std::string_view item)
{
    const Value pages = mapList(tag["pages"], [](const Value& page) { return wrappedIn("raw", page); });
    if (item == "writable_book")
        components.set("writable_book_content", wrappedIn("pages", pages));
    else if (item == "written_book")
        components.set("written_book_content",
                       Value::compound({{"title", wrappedIn("raw", Value::text(tag.take("title").asText()))},
                                        {"author", Value::text(tag.take("author").asText())},
                                        {"generation", tag.take("generation")},
                                        {"resolved", tag.take("resolved")},
                                        {"pages", pages}}));
    else
        return;
    tag.take("pages");
}

void addBlockEntityComponents(Value& components, Value data)
{
    components.set("container", mapList(data.take("Items"), [](Value item) {
                       const int slot = item.take("Slot").asInteger();
                       return Value::compound({{"slot", Value::integer(slot)}, {"item", std::move(item)}});
                   }));
    components.set("banner_patterns", data.take("patterns"));
    components.set("bees", data.take("bees"));
    if (const Value base = data.take("Base"))
        components.set("base_color", Value::text(dyeNames[base.asInteger() & 15]));
    if (data["id"] && data.members().size() > 1)
        components.set("block_entity_data", std::move(data));
}

/// From 1.21.5, some components are replaced by one of their own members.
void convertWrapping(Value& components, const Conversion& conversion)
{
    constexpr auto wrapped = std::to_array<NamePair>({{"enchantments", "levels"},
                                                      {"stored_enchantments", "levels"},
                                                      {"dyed_color", "rgb"},
                                                      {"attribute_modifiers", "modifiers"},
                                                      {"can_break", "predicates"},
                                                      {"can_place_on", "predicates"}});
    for (const auto& [name, member] : wrapped)
        if (Value* component = components.find(withNamespace(name))) {
            if (conversion.upgradesPast(dataVersions::textAsNbt) && (*component)[member])
                *component = component->take(member);
            else if (conversion.downgradesPast(dataVersions::textAsNbt) &&
                     (member == "levels" || !component->isCompound()))
                *component = wrappedIn(member, *component);
        }
}

void convertModifier(Value& modifier, std::size_t index, const Conversion& conversion)
{
    using dataVersions::modifierIds;
    using dataVersions::plainAttributes;
    if (conversion.upgradesPast(modifierIds)) {
        modifier.take("name");
        const std::size_t hash = std::hash<std::string>()(modifier.take("uuid").payload());
        modifier.set("id", Value::text(std::format("minecraft:modifier_{:x}_{}", hash, index)));
    } else if (conversion.downgradesPast(modifierIds)) {
        const auto hash = static_cast<std::int64_t>(std::hash<std::string>()(modifier["id"].asText()));
        modifier.rename("id", "name");
        modifier.set("uuid", Value::array(nbt::Type::Ints, std::array<std::int64_t, 4>{hash, hash >> 32, 1, 1}));
    }
    const std::string type(vanillaName(withNamespace(modifier["type"].asText())));
    if (conversion.upgradesPast(plainAttributes) && type.contains('.'))
        modifier.set("type", Value::text(withNamespace(type.substr(type.find('.') + 1))));
    else if (conversion.downgradesPast(plainAttributes) && !type.empty())
        modifier.set("type", Value::text("minecraft:generic." + type));
}

} // namespace

Value componentsOfTag(Value tag, std::string_view item, Conversion& conversion)
{
    Value components = Value::compound();
    for (const auto& [before, after] : movedTags)
        components.set(after, tag.take(before));
    for (const auto& [before, after] : enchantmentTags)
        if (const Value list = tag.take(before)) {
            Value levels = Value::compound();
            for (const Value& entry : list.items())
                if (const int level = std::min(entry["lvl"].asInteger(), 255); level > 0 && entry["id"])
                    levels.set(conversion.renamed(withNamespace(entry["id"].asText()), sweepingRename),
                               Value::integer(level));
            components.set(after, wrappedIn("levels", levels));
        }
    for (const auto& [before, after] : adventureTags)
        if (const Value list = tag.take(before); !list.items().empty())
            components.set(after, wrappedIn("predicates", mapList(list, [](const Value& block) {
                                                return wrappedIn("blocks", Value::text(StateText(block.asText()).name));
                                            })));
    if (tag.take("Unbreakable").asInteger() != 0)
        components.set("unbreakable", Value::compound());
    Value display = tag.take("display");
    components.set("custom_name", display.take("Name"));
    components.set("lore", display.take("Lore"));
    components.set("dyed_color", wrappedIn("rgb", display.take("color")));
    if (tag["Potion"] || tag["custom_potion_effects"])
        components.set("potion_contents", Value::compound({{"potion", tag.take("Potion")},
                                                           {"custom_color", tag.take("CustomPotionColor")},
                                                           {"custom_effects", tag.take("custom_potion_effects")}}));
    if (const Value fireworks = tag.take("Fireworks"))
        components.set("fireworks", Value::compound({{"flight_duration", fireworks["Flight"]},
                                                     {"explosions", mapList(fireworks["Explosions"], explosionOf)}}));
    if (const Value explosion = tag.take("Explosion"))
        components.set("firework_explosion", explosionOf(explosion));
    components.set("attribute_modifiers", wrappedIn("modifiers", mapList(tag.take("AttributeModifiers"), modifierOf)));
    components.set("profile", profileOfOwner(tag.take("SkullOwner")));
    if (tag["EntityTag"]["id"])
        components.set("entity_data", tag.take("EntityTag"));
    addBookComponents(components, tag, item);
    addBlockEntityComponents(components, tag.take("BlockEntityTag"));
    tag.take("Charged");
    for (const char* name : {"HideFlags", "CustomPotionEffects", "Effects", "Decorations", "LodestonePos", "EntityTag"})
        if (tag.take(name))
            conversion.losses.insert(std::format("an item's {}", name));
    if (!tag.members().empty())
        components.set("custom_data", std::move(tag));
    for (auto& [name, component] : components.members())
        name = withNamespace(name);
    return components;
}

Value tagOfComponents(Value components, Conversion& conversion)
{
    const auto take = [&](std::string_view name) { return components.take(withNamespace(name)); };
    Value tag = take("custom_data");
    if (!tag.isCompound())
        tag = Value::compound();
    for (const auto& [before, after] : movedTags)
        tag.set(before, take(after));
    for (const auto& [before, after] : enchantmentTags)
        if (const Value component = take(after)) {
            Value list = Value::list();
            for (const auto& [id, level] : (component["levels"] ? component["levels"] : component).members())
                list.items().push_back(
                    Value::compound({{"id", Value::text(conversion.renamed(id, sweepingRename))},
                                     {"lvl", Value::integral(nbt::Type::Short, level.asInteger())}}));
            tag.set(before, std::move(list));
        }
    if (take("unbreakable"))
        tag.set("Unbreakable", Value::byte(1));
    const Value dye = take("dyed_color");
    if (const Value display = Value::compound(
            {{"Name", take("custom_name")}, {"Lore", take("lore")}, {"color", dye.isCompound() ? dye["rgb"] : dye}});
        !display.members().empty())
        tag.set("display", display);
    tag.set("Potion", take("potion_contents")["potion"]);
    tag.set("SkullOwner", ownerOfProfile(take("profile")));
    const auto raw = [](const Value& text) { return text["raw"] ? text["raw"] : text; };
    for (const Value& book : {take("writable_book_content"), take("written_book_content")}) {
        tag.set("pages", mapList(book["pages"], raw));
        tag.set("title", raw(book["title"]));
        tag.set("author", book["author"]);
    }
    tag.set("BlockEntityTag", wrappedIn("Items", mapList(take("container"), [](const Value& entry) {
                                            Value item = entry["item"];
                                            item.set("Slot", Value::byte(entry["slot"].asInteger()));
                                            return item;
                                        })));
    for (const auto& [name, component] : components.members())
        conversion.losses.insert(std::format("an item's {}", name.substr(name.find(':') + 1)));
    return tag;
}

void convertComponents(Value& components, const Conversion& conversion)
{
    constexpr int modelDataLists = 4175;
    if (Value* model = components.find("minecraft:custom_model_data");
        model != nullptr && conversion.upgradesPast(modelDataLists))
        *model = wrappedIn("floats", Value::list({Value::number(nbt::Type::Float, model->asNumber())}));
    else if (model != nullptr && conversion.downgradesPast(modelDataLists))
        *model = Value::integer(
            (*model)["floats"].items().empty()
                ? 0
                : static_cast<int>(std::clamp((*model)["floats"].items().front().asNumber(), -1e9, 1e9)));
    if (Value* component = components.find("minecraft:attribute_modifiers")) {
        Value* list = component->isCompound() ? component->find("modifiers") : component;
        for (std::size_t index = 0; list != nullptr && index < list->items().size(); ++index)
            convertModifier(list->items()[index], index, conversion);
    }
    convertWrapping(components, conversion);
}

Value profileOfOwner(const Value& owner)
{
    if (!owner.isCompound())
        return wrappedIn("name", owner);
    const std::string name = owner["Name"].asText();
    // The game refuses the whole head for a name that no player could have.
    const bool isValid =
        name.size() <= 16 && std::ranges::all_of(name, [](char letter) { return letter > ' ' && letter < 127; });
    return Value::compound({{"name", isValid ? owner["Name"] : Value()},
                            {"id", owner["Id"].type() == nbt::Type::Ints ? owner["Id"] : Value()},
                            {"properties", mapList(owner["Properties"]["textures"], [](const Value& texture) {
                                 return Value::compound({{"name", Value::text("textures")},
                                                         {"value", texture["Value"]},
                                                         {"signature", texture["Signature"]}});
                             })}});
}

Value ownerOfProfile(const Value& profile)
{
    if (!profile.isCompound())
        return wrappedIn("Name", profile);
    const auto textureOf = [](const Value& property) {
        return Value::compound({{"Value", property["value"]}, {"Signature", property["signature"]}});
    };
    return Value::compound({{"Name", profile["name"]},
                            {"Id", profile["id"]},
                            {"Properties", wrappedIn("textures", mapList(profile["properties"], textureOf))}});
}

} // namespace terrane
