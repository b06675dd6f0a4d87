#include "voxel/param2.hpp"

#include "base/text.hpp"
#include "formats/compass.hpp"
#include "voxel/block_shape.hpp"

namespace terrane {
namespace {

constexpr int toNorth = 0, toEast = 1, toSouth = 2, toWest = 3;
/// Luanti's +z is north.
constexpr std::array supports{upward, downward, toEast, toWest, toNorth, toSouth};

} // namespace

Param2Kind param2KindOf(std::string_view node)
{
    const std::string_view name = node.substr(node.find(':') + 1);
    std::vector<std::string_view> words = split(name, '_');
    words.push_back(node.substr(0, node.find(':')));
    const auto hasAny = [&](std::string_view wanted) {
        return std::ranges::find_first_of(words, split(wanted, ' ')) != words.end();
    };
    if (hasAny("minecraft color legacy") || name.contains("fence") ||
        (node.starts_with("xpanes:") && !name.ends_with("flat")))
        return Param2Kind::None;
    if (hasAny("torch ladder vine button") || name.contains("sign_wall") || name.contains("wall_sign"))
        return Param2Kind::Wallmounted;
    if (hasAny(
            "stairs stair slab slope panel micro doors door trapdoor gate beds bed chest furnace bookshelf shelf tree "
            "jungletree log trunk xpanes bones anvil chair bench pumpkin"))
        return Param2Kind::Facedir;
    return Param2Kind::None;
}

int param2Of(Block node)
{
    return parseNumber<std::uint8_t>(propertyOf(node.properties(), "param2")).value_or(0);
}

Facedir Facedir::of(int param2)
{
    constexpr std::array tops{upward, toNorth, toSouth, toEast, toWest, downward};
    constexpr std::array<std::array<int, 4>, 6> backs{{{toNorth, toEast, toSouth, toWest},
                                                       {downward, toEast, upward, toWest},
                                                       {upward, toEast, downward, toWest},
                                                       {toNorth, downward, toSouth, upward},
                                                       {toNorth, upward, toSouth, downward},
                                                       {toNorth, toWest, toSouth, toEast}}};
    const int number = (param2 & 31) % 24;
    return {tops[number / 4], backs[number / 4][number % 4]};
}

int Facedir::param2() const
{
    for (int number = 0; number < 24; ++number)
        if (of(number) == *this)
            return number;
    return 0;
}

int supportOf(int param2)
{
    return supports[(param2 & 7) % 6];
}

int wallmountedFor(int support)
{
    return static_cast<int>(std::ranges::find(supports, support) - supports.begin());
}

std::optional<Block> turnedNode(Block node, Orientation orientation)
{
    const Block::Properties properties = node.properties();
    const int old = param2Of(node);
    const Param2Kind kind = param2KindOf(node.name());
    // A Minecraft mod's block has other properties, and one with none is a node only in a namespace of Luanti's games.
    const std::string_view space = node.name().substr(0, node.name().find(':'));
    const bool isNode =
        properties.empty()
            ? space.starts_with("mcl_") ||
                  std::ranges::contains(split("default stairs doors beds xpanes bones vessels moreblocks luanti", ' '),
                                        space)
            : properties.size() == 1 && properties.front().first == "param2";
    if (!isNode || kind == Param2Kind::None)
        return std::nullopt;
    // The bits above the direction choose a colour.
    int turned = (old & ~7) | wallmountedFor(orientation.turnedDirection(supportOf(old)));
    if (kind == Param2Kind::Facedir) {
        const Facedir facedir = Facedir::of(old);
        turned = Facedir{orientation.turnedDirection(facedir.top), orientation.turnedDirection(facedir.back)}.param2();
        // A corner is not its own mirror image, but the next corner is.
        if (orientation.mirrored && (node.name().contains("_inner") || node.name().contains("_outer")))
            turned = (turned & ~3) | turnedBy(turned, 1);
        turned |= old & ~31;
    }
    if (turned == old)
        return node;
    return Block::parse(turned == 0 ? std::string(node.name()) : std::format("{}[param2={}]", node.name(), turned))
        .value_or(node);
}

} // namespace terrane
