#include "formats/legacy.hpp"

#include "base/text.hpp"
#include "formats/states.hpp"

#include <map>

namespace terrane {
namespace {

constexpr auto legacyRows = std::to_array<std::string_view>({
#include "formats/legacy_blocks.inc"
});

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
                               convertState(std::format("minecraft:{}{}", name, state.substr(bracket)),
                                            dataVersions::java113, dataVersions::current));
            }
        }
        return states;
    }();
    return table;
}

/// Real files hold data that the table lacks, so another entry of the id stands in.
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
    if (block >> 4 == 175)
        own->properties["half"] = (block & 8) != 0 ? "upper" : "lower";
    return own->text();
}

std::string LegacyCell::keptState(std::string_view name) const
{
    return std::format("{}[data={}]", name.empty() ? std::format("legacy:id_{}", block >> 4) : std::string(name),
                       block & 15);
}

std::optional<LegacyBlock> legacyBlockOf(std::string_view state)
{
    constexpr std::string_view keptPrefix = "legacy:id_";
    const StateText wanted(convertState(state, dataVersions::current, dataVersions::current));
    if (wanted.name.starts_with(keptPrefix))
        return parseNumber<int>(wanted.name.substr(keptPrefix.size())).transform([&](int id) {
            return static_cast<LegacyBlock>(id * 16 + (parseNumber<int>(wanted["data"]).value_or(0) & 15));
        });
    std::optional<LegacyBlock> best;
    int bestScore = -1000;
    for (const auto& [block, entry] : legacyTable()) {
        if (entry.name != wanted.name)
            continue;
        // A property that is left out takes its usual value, which has the lowest data. Still water comes after
        // flowing.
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

} // namespace terrane
