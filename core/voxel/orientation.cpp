#include "voxel/orientation.hpp"

#include "base/text.hpp"
#include "formats/compass.hpp"
#include "formats/states.hpp"
#include "voxel/param2.hpp"

namespace terrane {
namespace {

/// Turns a compass direction, and swaps "left" and "right" in a mirror. Other words are unchanged.
std::string_view turnedWord(std::string_view word, Orientation orientation)
{
    if (const int heading = directionNamed(word); heading >= 0 && heading < headingCount)
        return directionNames[orientation.turnedDirection(heading)];
    if (orientation.mirrored && (word == "left" || word == "right"))
        return word == "left" ? "right" : "left";
    return word;
}

/// A rail's two ends have one spelling: north or south first, north_south and east_west.
void orderRailEnds(std::vector<std::string_view>& words)
{
    constexpr std::array<std::string_view, 4> order{"north", "south", "east", "west"};
    if (std::ranges::all_of(words, [&](std::string_view word) { return std::ranges::contains(order, word); }))
        std::ranges::sort(words, {}, [&](std::string_view word) { return std::ranges::find(order, word); });
}

std::string turnedValue(std::string_view key, std::string_view value, Orientation orientation)
{
    if (key == "axis" && orientation.turns % 2 == 1 && (value == "x" || value == "z"))
        return value == "x" ? "z" : "x";
    // A rotation counts sixteenths of a turn, clockwise from south.
    if (const auto sixteenths = parseNumber<unsigned>(value); key == "rotation" && sixteenths && *sixteenths < 16)
        return std::to_string(((orientation.mirrored ? 16 - *sixteenths : *sixteenths) + 4 * orientation.turns) % 16);
    if (key != "facing" && key != "shape" && key != "hinge" && key != "type" && key != "orientation")
        return std::string(value);
    std::vector<std::string_view> words = split(value, '_');
    for (std::string_view& word : words)
        word = turnedWord(word, orientation);
    if (key == "shape")
        orderRailEnds(words);
    return joined(words, "_");
}

} // namespace

Block Orientation::apply(Block block) const
{
    if (*this == Orientation() || block == Block::unwritten())
        return block;
    if (const std::optional<Block> node = turnedNode(block, *this))
        return *node;
    Block::Properties properties = block.properties();
    // A rail that states no shape is joined afresh wherever it lands.
    if (const BlockType* type = StateText(block.state()).type())
        for (const auto& [key, values, defaultValue] : type->properties)
            if (key != "shape" && turnedValue(key, defaultValue, *this) != defaultValue &&
                !std::ranges::contains(properties | std::views::keys, key))
                properties.emplace_back(key, defaultValue);
    if (properties.empty())
        return block;
    std::vector<std::string> turned;
    for (const auto& [key, value] : properties)
        turned.push_back(std::string(turnedWord(key, *this)) + '=' + turnedValue(key, value, *this));
    // Turning can push a state past the length limit; the block then stays as it is.
    return Block::parse(std::string(block.name()) + '[' + joined(turned, ",") + ']').value_or(block);
}

} // namespace terrane
