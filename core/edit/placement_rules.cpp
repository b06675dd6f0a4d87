#include "edit/placement_rules.hpp"

#include "base/text.hpp"
#include "formats/joins.hpp"
#include "voxel/orientation.hpp"

#include <glm/geometric.hpp>

namespace terrane {
namespace {

Block blockOf(const StateText& state)
{
    return valueOrThrow(Block::parse(state.text()));
}

bool hasEnding(const StateText& state, std::string_view endings)
{
    return std::ranges::any_of(split(endings, ' '),
                               [&](std::string_view ending) { return state.name.ends_with(ending); });
}

/// Returns the name that a torch, a sign, a banner, a head or a coral fan has on a wall.
std::optional<std::string> wallNameOf(const StateText& state)
{
    for (const std::string_view ending : {"hanging_sign", "sign", "torch", "banner", "skull", "head", "fan"})
        if (state.name.ends_with(ending)) {
            const StateText onWall(std::string(state.name).insert(state.name.size() - ending.size(), "wall_"));
            return onWall.type() ? std::optional(onWall.name) : std::nullopt;
        }
    return std::nullopt;
}

/// Fills in the properties of one block.
class Placer {
public:
    Placer(StateText state, const Click& click, const BlockFinder& around)
        : state_(std::move(state)), click_(click), around_(around)
    {
        if (const std::optional<std::string> name = wallNameOf(state_);
            name && isOnWall() && state_["rotation"].empty()) {
            state_.name = *name;
            std::erase_if(state_.properties, [&](const auto& entry) { return !state_.type()->property(entry.first); });
        }
        type_ = state_.type();
    }

    Block place()
    {
        const int axis = click_.facing.value_or(click_.face);
        setDefault("axis", std::array{"z", "x", "z", "x", "y", "y"}[axis]);
        setDefault("face", std::array{"floor", "wall", "ceiling"}[level()]);
        setDefault("attachment", std::array{"floor", "single_wall", "ceiling"}[level()]);
        setDefault("facing", directionNames[facing()]);
        setDefault("rotation", std::to_string(rotation()));
        const bool isHigh = click_.face == downward || (isOnWall() && click_.spot.y > 0.5);
        for (const char* key : {"half", "type"})
            setDefault(key, isHigh ? "top" : "bottom");
        setDefault("half", "lower");
        setDefault("part", "foot");
        setDefault("hanging", click_.face == downward ? "true" : "false");
        setDefault("vertical_direction", click_.face == downward ? "down" : "up");
        setDefault("persistent", "true");
        if (type_->property("hinge"))
            setDefault("hinge", hinge());
        if (hasEnding(state_, ":vine glow_lichen sculk_vein resin_clump") && state_.properties.empty())
            setDefault(directionNames[oppositeOf(click_.face)], "true");
        if (const BlockType::Property* wet = type_->property("waterlogged");
            wet != nullptr && state_["type"] != "double")
            if (const std::string_view value = holdsWater(around_({})) ? "true" : "false";
                value == "true" || wet->defaultValue == "true")
                setDefault("waterlogged", value);
        if (state_["waterlogged"] == "true" && hasEnding(state_, "campfire"))
            setDefault("lit", "false");
        return blockOf(state_);
    }

private:
    bool isOnWall() const { return click_.face < headingCount; }
    /// Returns 0 for the floor, 1 for a wall and 2 for the ceiling.
    int level() const { return isOnWall() ? 1 : 2 * (click_.face - upward); }

    void setDefault(std::string_view key, std::string_view value)
    {
        if (type_->allows(key, value))
            state_.properties.emplace(key, value);
    }

    int facing() const
    {
        const int heading = click_.heading();
        if (click_.facing)
            return *click_.facing;
        if (hasEnding(state_, "hopper"))
            return isOnWall() ? oppositeOf(click_.face) : downward;
        if (hasEnding(state_, "_rod shulker_box _bud _cluster"))
            return click_.face;
        if (type_->allows("facing", "up")) {
            const int steep = click_.pitch > 0 ? upward : downward;
            const int look = std::abs(click_.pitch) > 45 ? steep : heading;
            return hasEnding(state_, "observer") ? look : oppositeOf(look);
        }
        if (hasEnding(state_, "wall_hanging_sign") && isOnWall())
            return turnedBy(click_.face,
                            std::sin((click_.yaw - 90.0 * click_.face) * std::numbers::pi / 180) > 0 ? -1 : 1);
        if (isOnWall() && hasEnding(state_, "cocoa bell"))
            return oppositeOf(click_.face);
        if (isOnWall() && (state_.name.contains("wall_") ||
                           hasEnding(state_, "ladder _hook trapdoor _button lever grindstone shelf_mushroom")))
            return click_.face;
        if (hasEnding(state_, "anvil"))
            return turnedBy(heading, 1);
        // The listed blocks face away from the user, and all others face the user.
        return hasEnding(state_, "_stairs _door _bed _gate campfire _button lever grindstone bell cocoa decorated_pot "
                                 "calibrated_sculk_sensor")
                   ? heading
                   : oppositeOf(heading);
    }

    /// At rotation 0, a sign faces south and a head faces north.
    int rotation() const
    {
        const double yaw = click_.facing ? 90.0 * oppositeOf(*click_.facing) : click_.yaw;
        return static_cast<int>(std::lround(yaw / 22.5) + (type_->blockEntity == "skull" ? 8 : 0)) & 15;
    }

    /// A door pairs with another, or else hangs from the more solid side, or else from the side that was clicked.
    std::string_view hinge() const
    {
        const glm::ivec3 right = directionSteps[turnedBy(std::max(directionNamed(state_["facing"]), 0), 1)];
        const auto isDoor = [&](glm::ivec3 side) {
            const StateText other(around_(side).state());
            return other.name.ends_with("_door") && other["half"] != "upper";
        };
        const auto solidsAt = [&](glm::ivec3 side) {
            return std::ranges::count_if(std::array{side, side + directionSteps[upward]}, [&](glm::ivec3 offset) {
                return ResolvedState(around_(offset).state(), true).conducts;
            });
        };
        const std::ptrdiff_t lean = solidsAt(right) - solidsAt(-right);
        if (isDoor(-right) != isDoor(right))
            return isDoor(right) ? "left" : "right";
        if (lean != 0)
            return lean > 0 ? "right" : "left";
        return glm::dot(click_.spot - 0.5, glm::dvec3(right)) > 0 ? "right" : "left";
    }

    StateText state_;
    const BlockType* type_ = nullptr;
    const Click& click_;
    const BlockFinder& around_;
};

} // namespace

Block placedState(Block held, const Click& click, const BlockFinder& around)
{
    const StateText state(held.state());
    return state.type() ? Placer(state, click, around).place() : held;
}

std::optional<Block> combinedState(Block held, Block there, std::optional<int> clickedFace)
{
    const ResolvedState old(there.state(), true);
    StateText state = old.state;
    if (old.type == nullptr)
        return std::nullopt;
    if (held.name() == "minecraft:water" && old["waterlogged"] == "false" && old["type"] != "double") {
        state.properties["waterlogged"] = "true";
        return blockOf(state);
    }
    if (held.name() != there.name())
        return std::nullopt;
    if (const std::string_view half = old["type"]; old.type->allows("type", "double") && half != "double") {
        if (clickedFace && clickedFace != (half == "bottom" ? upward : downward))
            return std::nullopt;
        state.properties["type"] = "double";
        state.properties.erase("waterlogged");
        return blockOf(state);
    }
    for (const char* key : {"layers", "candles", "pickles", "eggs", "flower_amount", "segment_amount"})
        if (const std::string more = std::to_string(parseNumber<int>(old[key]).value_or(0) + 1);
            old.type->allows(key, more)) {
            state.properties[key] = more;
            return blockOf(state);
        }
    return std::nullopt;
}

std::optional<OtherPart> OtherPart::of(Block block)
{
    const ResolvedState facts(block.state(), true);
    StateText other = facts.state;
    if (const std::string_view part = facts["part"]; !part.empty() && facts.type != nullptr && facts.facing >= 0) {
        other.properties["part"] = part == "foot" ? "head" : "foot";
        return OtherPart{directionSteps[part == "foot" ? facts.facing : oppositeOf(facts.facing)], blockOf(other)};
    }
    // A pitcher crop grows its second part later.
    if (facts.type == nullptr || !facts.type->allows("half", "upper") || parseNumber<int>(facts["age"]).value_or(3) < 3)
        return std::nullopt;
    const bool isLower = facts["half"] == "lower";
    other.properties["half"] = isLower ? "upper" : "lower";
    return OtherPart{directionSteps[isLower ? upward : downward], blockOf(other)};
}

bool OtherPart::matches(Block there) const
{
    const std::optional<OtherPart> back = of(there);
    return there.name() == block.name() && back && back->offset == -offset;
}

bool isReplaceable(Block block)
{
    const BlockType* type = StateText(block.state()).type();
    return type != nullptr && type->occupancy == BlockType::Occupancy::Replaceable;
}

bool holdsWater(Block block)
{
    const ResolvedState facts(block.state(), true);
    return (block.name() == "minecraft:water" && facts["level"] == "0") || facts["waterlogged"] == "true" ||
           hasEnding(facts.state, ":kelp :kelp_plant seagrass bubble_column");
}

bool belongsInWater(Block block)
{
    const StateText state(block.state());
    return hasEnding(state, ":kelp :kelp_plant seagrass") ||
           (state.type() != nullptr && state.type()->property("waterlogged") != nullptr);
}

Block turnedInHand(Block held, const Click& click)
{
    StateText state(held.state());
    const BlockType* type = state.type();
    if (type == nullptr)
        return Orientation{1}.apply(held);
    const ResolvedState placed(placedState(held, click, [](glm::ivec3) { return Block(); }).state(), true);
    for (const char* key : {"facing", "axis"})
        if (const BlockType::Property* property = type->property(key)) {
            const auto place =
                static_cast<std::size_t>(std::ranges::find(property->values, placed[key]) - property->values.begin());
            state.properties[key] = property->values[(place + 1) % property->values.size()];
            return blockOf(state);
        }
    if (type->property("rotation"))
        state.properties["rotation"] = placed["rotation"].empty() ? "0" : placed["rotation"];
    if (type->allows("shape", "east_west"))
        state.properties.emplace("shape", click.heading() % 2 == 0 ? "north_south" : "east_west");
    return Orientation{1}.apply(blockOf(state));
}

} // namespace terrane
