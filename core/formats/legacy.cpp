#include "formats/legacy.hpp"

#include "base/text.hpp"

#include <map>

namespace terrane {
namespace {

constexpr auto legacyRows = std::to_array<std::string_view>({
#include "formats/tables/legacy_blocks.inc"
});
constexpr auto legacyNameRows = std::to_array<std::string_view>({
#include "formats/tables/legacy_names.inc"
});
constexpr auto legacyItemRows = std::to_array<std::string_view>({
#include "formats/tables/legacy_items.inc"
});

constexpr int legacyNoteBlock = 25, legacyBed = 26, legacyPot = 140, legacySkull = 144, legacyPlant = 175,
              legacyBanner = 176;

/// Maps the word in one column of a table to all the words of its row.
using RowsByName = std::map<std::string_view, std::vector<std::string_view>>;

RowsByName rowsByName(std::span<const std::string_view> rows, std::size_t column)
{
    RowsByName table;
    for (const std::string_view row : rows)
        table.emplace(split(row, ' ')[column], split(row, ' '));
    return table;
}

const RowsByName& legacyItems()
{
    static const RowsByName table = rowsByName(legacyItemRows, 0);
    return table;
}

/// Returns the data value that agrees with most of the properties, and the lowest among equals.
int dataOfOldState(const StateText& old, std::span<const std::string_view> row)
{
    const std::vector<std::string_view> keys = split(row.size() > 2 ? row[2] : "", ',');
    std::pair best(-1000, 0);
    for (const std::string_view entry : row | std::views::drop(3)) {
        int score = 0;
        for (const auto& [key, value] : std::views::zip(keys, split(entry.substr(1), ',')))
            if (!value.empty() && !old[key].empty())
                score += old[key] == value ? 1 : -8;
        if (score > best.first)
            best = {score, parseNumber<int>(entry.substr(0, 1), 16).value_or(0)};
    }
    return best.second;
}

/// Returns the state that the table lists for a block whose kind or colour was in its block entity.
StateText withoutBlockEntityPart(StateText state)
{
    const std::string name(vanillaName(state.name));
    const bool isOnWall = name.contains("_wall_");
    if (name.ends_with("_bed"))
        state.name = "minecraft:red_bed";
    else if (name.ends_with("_banner"))
        state.name = isOnWall ? "minecraft:white_wall_banner" : "minecraft:white_banner";
    else if (name.starts_with("potted_"))
        state.name = "minecraft:flower_pot";
    else if (state.blockEntityKind() == "skull")
        state = isOnWall ? StateText(std::format("minecraft:skeleton_wall_skull[facing={}]", state["facing"]))
                         : StateText("minecraft:skeleton_skull[rotation=4]"); // This has a floor skull's data.
    return state;
}

std::string pottedNameOf(nbt::Tag pot)
{
    const nbt::Tag item = pot["Item"];
    const std::string_view old = item.integer() ? legacyBlockName(item.smallInteger()).value_or("")
                                                : item.body().substr(item.body().find(':') + 1);
    const std::string name =
        std::format("potted_{}", flattenedItem({std::string(old), pot["Data"].smallInteger()}).value_or(old));
    return BlockRegistry::vanilla().latest(name) ? name : "flower_pot";
}

const std::map<LegacyBlock, StateText>& legacyTable()
{
    static const auto table = [] {
        std::map<LegacyBlock, StateText> states;
        for (const std::string_view row : legacyRows) {
            const std::vector<std::string_view> words = split(row, ' ');
            std::string_view name;
            for (const std::string_view word : words | std::views::drop(1)) {
                const std::string_view state = word.substr(1);
                const std::size_t bracket = std::min(state.find('['), state.size());
                name = bracket > 0 ? state.substr(0, bracket) : name;
                states.emplace(parseNumber<int>(words[0]).value_or(0) * 16 +
                                   parseNumber<int>(word.substr(0, 1), 16).value_or(0),
                               convertFlattenedState(std::format("minecraft:{}{}", name, state.substr(bracket)),
                                                     dataVersions::java113, dataVersions::current));
            }
        }
        return states;
    }();
    return table;
}

/// Real files hold data values that the table lacks, so this falls back on another entry with the same id.
std::optional<StateText> nearestLegacyEntry(LegacyBlock block)
{
    const auto& table = legacyTable();
    for (const int mask : {0xffff, 0xfff7, 0xfff0})
        if (const auto found = table.find(static_cast<LegacyBlock>(block & mask)); found != table.end())
            return found->second;
    const auto first = table.lower_bound(block & 0xfff0);
    return first != table.end() && first->first >> 4 == block >> 4 ? std::optional(first->second) : std::nullopt;
}

} // namespace

std::optional<std::string> LegacyCell::state() const
{
    std::optional<StateText> own = nearestLegacyEntry(block);
    const std::optional<StateText> other = otherHalf == 0 ? std::nullopt : nearestLegacyEntry(otherHalf);
    if (!own)
        return std::nullopt;
    if (other && !own->name.ends_with("_door"))
        own->name = other->name;
    else if (other)
        for (const char* key : (block & 8) != 0 ? std::array{"facing", "open"} : std::array{"hinge", "powered"})
            own->properties[key] = (*other)[key];
    if (block >> 4 == legacyPlant)
        own->properties["half"] = (block & 8) != 0 ? "upper" : "lower";
    return own->text();
}

std::string LegacyCell::placeholderState(std::string_view name) const
{
    return std::format("{}[data={}]", name.empty() ? std::format("legacy:id_{}", block >> 4) : std::string(name),
                       block & 15);
}

std::optional<LegacyBlock> legacyBlockOf(std::string_view state)
{
    constexpr std::string_view placeholderPrefix = "legacy:id_";
    const StateText wanted =
        withoutBlockEntityPart(StateText(convertState(state, dataVersions::current, dataVersions::current)));
    if (wanted.name.starts_with(placeholderPrefix))
        return parseNumber<int>(wanted.name.substr(placeholderPrefix.size())).transform([&](int id) {
            return static_cast<LegacyBlock>(id * 16 + (parseNumber<int>(wanted["data"]).value_or(0) & 15));
        });
    std::optional<LegacyBlock> best;
    int bestScore = -1000;
    for (const auto& [block, entry] : legacyTable()) {
        if (entry.name != wanted.name)
            continue;
        // An omitted property takes its default, which has the lowest data value. Still water and lava get a point,
        // since the table lists their flowing forms first.
        int score = block >> 4 == 9 || block >> 4 == 11 ? 1 : 0;
        for (const auto& [key, value] : wanted.properties)
            if (entry[key] == value)
                score += key == "half" ? 8 : 2;
        score -= wanted["type"].empty() && entry["type"] == "double" ? 1 : 0;
        if (score > bestScore) {
            best = block;
            bestScore = score;
        }
    }
    return best;
}

std::optional<std::string> stateOfOldName(const StateText& old)
{
    static const RowsByName table = rowsByName(legacyNameRows, 1);
    const auto row = table.find(vanillaName(old.name));
    if (row == table.end())
        return std::nullopt;
    const int id = parseNumber<int>(row->second.front()).value_or(0);
    const auto blockOf = [&](const StateText& state) {
        return static_cast<LegacyBlock>(id * 16 + dataOfOldState(state, row->second));
    };
    // The state of a door or a tall plant also tells what its other half holds.
    StateText other = old;
    other.properties["half"] = old["half"] == "upper" ? "lower" : "upper";
    const LegacyBlock block = blockOf(old);
    return LegacyCell{block, LegacyCell::needsOtherHalf(block) ? blockOf(other) : LegacyBlock()}.state();
}

bool isDecidedByBlockEntity(LegacyBlock block)
{
    return std::ranges::contains(
        std::array{legacyNoteBlock, legacyBed, legacyPot, legacySkull, legacyBanner, legacyBanner + 1}, block >> 4);
}

std::string withBlockEntityApplied(std::string_view state, nbt::Tag blockEntity)
{
    StateText result(state);
    const std::string name(vanillaName(result.name));
    const auto number = [&](const char* key) { return static_cast<unsigned>(blockEntity[key].smallInteger()); };
    const auto rename = [&](const std::string& other) { result.name = "minecraft:" + other; };
    if (name == "red_bed" && blockEntity["color"]) {
        rename(std::format("{}_bed", dyeNames[number("color") % 16]));
    } else if (name == "white_banner" || name == "white_wall_banner") {
        rename(std::format("{}{}", dyeNames[15 - number("Base") % 16], name.substr(name.find('_'))));
    } else if (name == "skeleton_skull" || name == "skeleton_wall_skull") {
        std::string kind(skullNames[number("SkullType") % skullNames.size()]);
        if (name == "skeleton_skull")
            result.properties["rotation"] = std::to_string(number("Rot") % 16);
        else
            kind.insert(kind.rfind('_'), "_wall");
        rename(kind);
    } else if ((name == "flower_pot" || name.starts_with("potted_")) && blockEntity["Item"]) {
        rename(pottedNameOf(blockEntity));
    } else if (name == "note_block") {
        result.properties["note"] = std::to_string(std::min(number("note"), 24U));
        result.properties["powered"] = number("powered") != 0 ? "true" : "false";
    }
    return result.text();
}

std::optional<std::string_view> flattenedItem(const LegacyItem& old)
{
    const auto row = legacyItems().find(old.name);
    if (row == legacyItems().end())
        return std::nullopt;
    const auto entries = std::span(row->second).subspan(1);
    const auto found = std::ranges::find_if(
        entries, [key = std::format("{}=", old.damage)](std::string_view entry) { return entry.starts_with(key); });
    const std::string_view entry = found == entries.end() ? entries.front() : *found;
    return entry.substr(entry.find('=') + 1);
}

std::optional<LegacyItem> legacyItemOf(std::string_view name)
{
    for (const auto& [old, words] : legacyItems())
        for (const std::string_view entry : words | std::views::drop(1))
            if (const std::size_t equals = entry.find('='); entry.substr(equals + 1) == name)
                return LegacyItem{std::string(old), parseNumber<int>(entry.substr(0, equals)).value_or(0)};
    return std::nullopt;
}

std::optional<std::string_view> legacyBlockName(int id)
{
    static const RowsByName table = rowsByName(legacyNameRows, 0);
    const auto row = table.find(std::to_string(id));
    return row == table.end() ? std::nullopt : std::optional(row->second[1]);
}

} // namespace terrane
