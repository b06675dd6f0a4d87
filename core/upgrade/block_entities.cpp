#include "upgrade/block_entities.hpp"

#include "base/text.hpp"
#include "formats/legacy.hpp"
#include "upgrade/creatures.hpp"
#include "upgrade/entities.hpp"
#include "upgrade/item_components.hpp"
#include "upgrade/items.hpp"
#include "upgrade/text_components.hpp"

#include <algorithm>
#include <utility>

namespace terrane {
namespace {

using nbt::Value;

/// Pairs each banner pattern's code from before 1.20.5 with its later name.
constexpr auto bannerPatterns =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"b", "base"},
                                                                  {"bl", "square_bottom_left"},
                                                                  {"br", "square_bottom_right"},
                                                                  {"tl", "square_top_left"},
                                                                  {"tr", "square_top_right"},
                                                                  {"bs", "stripe_bottom"},
                                                                  {"ts", "stripe_top"},
                                                                  {"ls", "stripe_left"},
                                                                  {"rs", "stripe_right"},
                                                                  {"cs", "stripe_center"},
                                                                  {"ms", "stripe_middle"},
                                                                  {"drs", "stripe_downright"},
                                                                  {"dls", "stripe_downleft"},
                                                                  {"ss", "small_stripes"},
                                                                  {"cr", "cross"},
                                                                  {"sc", "straight_cross"},
                                                                  {"bt", "triangle_bottom"},
                                                                  {"tt", "triangle_top"},
                                                                  {"bts", "triangles_bottom"},
                                                                  {"tts", "triangles_top"},
                                                                  {"ld", "diagonal_left"},
                                                                  {"rd", "diagonal_up_right"},
                                                                  {"lud", "diagonal_up_left"},
                                                                  {"rud", "diagonal_right"},
                                                                  {"mc", "circle"},
                                                                  {"mr", "rhombus"},
                                                                  {"vh", "half_vertical"},
                                                                  {"hh", "half_horizontal"},
                                                                  {"vhr", "half_vertical_right"},
                                                                  {"hhb", "half_horizontal_bottom"},
                                                                  {"bo", "border"},
                                                                  {"cbo", "curly_border"},
                                                                  {"gra", "gradient"},
                                                                  {"gru", "gradient_up"},
                                                                  {"bri", "bricks"},
                                                                  {"glb", "globe"},
                                                                  {"cre", "creeper"},
                                                                  {"sku", "skull"},
                                                                  {"flo", "flower"},
                                                                  {"moj", "mojang"},
                                                                  {"pig", "piglin"}});

int dyeNumberOf(std::string_view name)
{
    return static_cast<int>(std::ranges::find(dyeNames, name) - dyeNames.begin()) & 15;
}

/// Before 1.13, banners counted the dyes backward.
void reverseBannerColours(Value& fields)
{
    if (const Value base = fields["Base"])
        fields.set("Base", Value::integer(15 - (base.asInteger() & 15)));
    if (Value* layers = fields.find("Patterns"))
        for (Value& layer : layers->items())
            layer.set("Color", Value::integer(15 - (layer["Color"].asInteger() & 15)));
}

void convertBannerLayers(Value& fields, bool toNames, Conversion& conversion)
{
    const Value old = fields.take(toNames ? "Patterns" : "patterns");
    Value layers = old ? Value::list() : Value();
    for (const Value& layer : old.items()) {
        const std::string pattern = toNames ? layer["Pattern"].asText() : withNamespace(layer["pattern"].asText());
        const auto* const found = std::ranges::find_if(bannerPatterns, [&](const auto& entry) {
            return toNames ? entry.first == pattern : entry.second == vanillaName(pattern);
        });
        if (found == bannerPatterns.end())
            conversion.losses.insert("the banner pattern " + pattern);
        else if (toNames)
            layers.items().push_back(
                Value::compound({{"pattern", Value::text(withNamespace(found->second))},
                                 {"color", Value::text(dyeNames[layer["Color"].asInteger() & 15])}}));
        else
            layers.items().push_back(
                Value::compound({{"Pattern", Value::text(found->first)},
                                 {"Color", Value::integer(dyeNumberOf(layer["color"].asText()))}}));
    }
    fields.set(toNames ? "patterns" : "Patterns", std::move(layers));
}

void convertSignLines(Value& fields, const Conversion& conversion)
{
    for (const char* line : {"Text1", "Text2", "Text3", "Text4"})
        convertComponent(fields.find(line), conversion);
    for (const char* name : {"front_text", "back_text"})
        for (const char* list : {"messages", "filtered_messages"})
            if (Value* side = fields.find(name); side != nullptr && (*side)[list])
                for (Value& line : side->find(list)->items())
                    convertComponent(&line, conversion);
}

void convertSignSides(Value& fields, Conversion& conversion)
{
    const auto keyOf = [](std::size_t line) { return std::format("Text{}", line + 1); };
    const Value blank = literalComponent("", conversion.to);
    if (conversion.upgradesPast(dataVersions::twoSidedSigns) &&
        std::ranges::any_of(std::views::iota(0U, 4U),
                            [&](std::size_t line) { return static_cast<bool>(fields[keyOf(line)]); })) {
        std::vector<Value> lines(4, blank);
        for (std::size_t line = 0; line < lines.size(); ++line)
            if (fields[keyOf(line)])
                lines[line] = fields.take(keyOf(line));
        fields.set("front_text", Value::compound({{"messages", Value::list(lines)},
                                                  {"color", fields.take("Color")},
                                                  {"has_glowing_text", fields.take("GlowingText")}}));
        fields.set("back_text", Value::compound({{"messages", Value::list(std::vector(4, blank))}}));
    } else if (conversion.downgradesPast(dataVersions::twoSidedSigns) &&
               (fields["front_text"] || fields["back_text"])) {
        const Value front = fields.take("front_text");
        const Value back = fields.take("back_text");
        for (std::size_t line = 0; line < 4; ++line)
            fields.set(keyOf(line), line < front["messages"].items().size() ? front["messages"].items()[line] : blank);
        fields.set("Color", front["color"]);
        fields.set("GlowingText", front["has_glowing_text"]);
        fields.take("is_waxed");
        for (const Value& line : back["messages"].items())
            if (!plainTextOf(line, conversion.to).empty())
                conversion.losses.insert("the text on the back of a sign");
    }
}

// NOLINTBEGIN(misc-no-recursion): Spawners hold entities, which hold items, as deeply as NBT may nest.
/// From 1.18, a spawner's entity is wrapped in a compound with its spawn rules.
void convertSpawnData(Value& data, Conversion& conversion)
{
    constexpr int spawnRules = 2831;
    Value entity = conversion.from < spawnRules ? std::exchange(data, Value::compound()) : data.take("entity");
    convertEntity(entity, conversion);
    if (conversion.to < spawnRules)
        data = entity ? std::move(entity) : Value::compound();
    else
        data.set("entity", std::move(entity));
}

void convertSpawner(Value& fields, Conversion& conversion)
{
    constexpr int weightedLists = 2831;
    if (Value* data = fields.find("SpawnData"))
        convertSpawnData(*data, conversion);
    if (Value* potentials = fields.find("SpawnPotentials"))
        for (Value& potential : potentials->items()) {
            conversion.renameMembers(potential, weightedLists, {{"Entity", "data"}, {"Weight", "weight"}});
            if (Value* data = potential.find(conversion.to < weightedLists ? "Entity" : "data"))
                convertSpawnData(*data, conversion);
        }
}

/// From 1.21.2, a lock is an item predicate instead of an item's name.
void convertLock(Value& fields, Conversion& conversion)
{
    constexpr int lockPredicates = 4068;
    if (conversion.upgradesPast(lockPredicates)) {
        if (const std::string key = fields.take("Lock").asText(); !key.empty())
            fields.set("lock",
                       Value::compound({{"components", Value::compound({{"minecraft:custom_name",
                                                                         literalComponent(key, conversion.to)}})}}));
    } else if (conversion.downgradesPast(lockPredicates) && fields.take("lock")) {
        conversion.losses.insert("a lock");
    }
}

} // namespace

void convertBlockEntity(Value& fields, Conversion& conversion)
{
    constexpr int skullOwners = 2511;
    convertItemsIn(fields, conversion);
    convertFormerPlainText(fields.find("CustomName"), dataVersions::namedBlocks, conversion);
    convertComponent(fields.find("custom_name"), conversion);
    convertSignLines(fields, conversion);
    convertSignSides(fields, conversion);
    convertSpawner(fields, conversion);
    convertLock(fields, conversion);
    convertBeaconEffects(fields, conversion);
    constexpr int furnaceTimes = 4181;
    if (fields["CookTime"] || fields["cooking_time_spent"])
        conversion.renameMembers(fields, furnaceTimes,
                                 {{"CookTime", "cooking_time_spent"},
                                  {"CookTimeTotal", "cooking_total_time"},
                                  {"BurnTime", "lit_time_remaining"}});

    if (conversion.upgradesPast(dataVersions::namedBlocks))
        reverseBannerColours(fields);
    convertOwnerId(fields.find(fields["Owner"] ? "Owner" : "SkullOwner"), conversion);
    if (conversion.downgradesPast(dataVersions::itemComponents)) {
        convertBannerLayers(fields, false, conversion);
        fields.set("SkullOwner", ownerOfProfile(fields.take("profile")));
        fields.take("components");
    }
    conversion.renameMembers(fields, skullOwners, {{"Owner", "SkullOwner"}});
    if (conversion.upgradesPast(dataVersions::itemComponents)) {
        convertBannerLayers(fields, true, conversion);
        fields.set("profile", profileOfOwner(fields.take("SkullOwner")));
    }
    if (conversion.downgradesPast(dataVersions::namedBlocks))
        reverseBannerColours(fields);

    conversion.renameMembers(fields, dataVersions::itemComponents, {{"Bees", "bees"}});
    if (Value* bees = fields.find(fields["bees"] ? "bees" : "Bees"))
        for (Value& bee : bees->items())
            conversion.renameMembers(bee, dataVersions::itemComponents,
                                     {{"EntityData", "entity_data"},
                                      {"TicksInHive", "ticks_in_hive"},
                                      {"MinOccupationTicks", "min_ticks_in_hive"}});
}
// NOLINTEND(misc-no-recursion)

std::string blockEntityIdOf(const StateText& state, int dataVersion)
{
    const std::string_view name = vanillaName(state.name);
    const bool isLegacy = dataVersion < dataVersions::namedBlocks;
    if (isLegacy && (name == "flower_pot" || name.starts_with("potted_")))
        return "minecraft:flower_pot";
    if (isLegacy && name == "note_block")
        return "minecraft:noteblock";
    const BlockType* type = BlockRegistry::vanilla().find(name, isLegacy ? dataVersions::current : dataVersion);
    if (type == nullptr || type->blockEntity.empty())
        return {};
    return withNamespace(isLegacy && name == "trapped_chest" ? "chest" : type->blockEntity);
}

bool isBlockEntityOfKind(std::string_view id, std::string_view kind)
{
    // Before 1.11, ids were spelt in another way. Chests and signs were one kind each at first.
    constexpr auto synonyms =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"trap", "dispenser"},
                                                                      {"control", "commandblock"},
                                                                      {"recordplayer", "jukebox"},
                                                                      {"cauldron", "brewingstand"},
                                                                      {"enchanttable", "enchantingtable"},
                                                                      {"dldetector", "daylightdetector"},
                                                                      {"airportal", "endportal"},
                                                                      {"structure", "structureblock"},
                                                                      {"music", "noteblock"},
                                                                      {"trappedchest", "chest"},
                                                                      {"hangingsign", "sign"},
                                                                      {"suspicioussand", "brushableblock"}});
    const auto plain = [&](std::string_view name) {
        std::string bare(vanillaName(lowered(withNamespace(name))));
        std::erase(bare, '_');
        const auto* const found = std::ranges::find(synonyms, bare, [](const auto& entry) { return entry.first; });
        return found == synonyms.end() ? bare : std::string(found->second);
    };
    return plain(id) == plain(kind);
}

void addLegacyFields(Value& fields, const StateText& state)
{
    std::string name(vanillaName(state.name));
    if (const std::size_t wall = name.find("_wall_"); wall != std::string::npos)
        name.erase(wall, 5);
    const int dye = dyeNumberOf(std::string_view(name).substr(0, name.rfind('_')));
    const auto numberIn = [&](const char* key) { return Value::byte(parseNumber<int>(state[key]).value_or(0)); };
    if (name.ends_with("_bed")) {
        fields.set("color", Value::integer(dye));
    } else if (name.ends_with("_banner")) {
        fields.set("Base", Value::integer(15 - dye));
    } else if (const auto* const skull = std::ranges::find(skullNames, name); skull != skullNames.end()) {
        fields.set("SkullType", Value::byte(static_cast<int>(skull - skullNames.begin())));
        fields.set("Rot", numberIn("rotation"));
    } else if (name == "note_block") {
        fields.set("note", numberIn("note"));
    } else if (name == "flower_pot" || name.starts_with("potted_")) {
        const std::string plant = name == "flower_pot" ? "air" : name.substr(name.find('_') + 1);
        const LegacyItem item = legacyItemOf(plant).value_or(LegacyItem{plant});
        fields.set("Item", Value::text(withNamespace(item.name)));
        fields.set("Data", Value::integer(item.damage));
    }
}

} // namespace terrane
