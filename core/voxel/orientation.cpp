#include "voxel/orientation.hpp"

#include "base/text.hpp"

namespace terrane {
namespace {

constexpr std::array<std::string_view, 4> compass{"north", "east", "south", "west"};

/// Any other word stays, except that a mirror swaps hands.
std::string_view turnedWord(std::string_view word, Orientation orientation)
{
    if (const auto* const found = std::ranges::find(compass, word); found != compass.end()) {
        const auto heading = static_cast<int>(found - compass.begin());
        return compass[((orientation.mirrored ? -heading : heading) + orientation.turns) & 3];
    }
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
    // In sixteenths of a turn, clockwise from south.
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
    const Block::Properties properties = block.properties();
    if (properties.empty() || *this == Orientation())
        return block;
    std::vector<std::string> turned;
    for (const auto& [key, value] : properties)
        turned.push_back(std::string(turnedWord(key, *this)) + '=' + turnedValue(key, value, *this));
    // A state at the limit of length may outgrow it.
    return Block::parse(std::string(block.name()) + '[' + joined(turned, ",") + ']').value_or(block);
}

} // namespace terrane
