#include "formats/joins.hpp"

#include "base/text.hpp"

#include <bit>

namespace terrane {
namespace {

using JoinKind = ResolvedState::JoinKind;
constexpr glm::ivec3 stepUp(0, 1, 0);
constexpr std::uint8_t allSides = 15;

JoinKind joinKindOf(std::string_view name, const BlockType& type)
{
    constexpr auto kinds = std::to_array<std::pair<std::string_view, JoinKind>>({{"_fence", JoinKind::Fence},
                                                                                 {"_pane", JoinKind::Pane},
                                                                                 {"_bars", JoinKind::Pane},
                                                                                 {"_wall", JoinKind::Wall},
                                                                                 {"_gate", JoinKind::Gate},
                                                                                 {"_stairs", JoinKind::Stairs},
                                                                                 {"rail", JoinKind::Rail},
                                                                                 {"redstone_wire", JoinKind::Wire},
                                                                                 {"tripwire", JoinKind::Tripwire}});
    for (const auto& [ending, kind] : kinds)
        if (name.ends_with(ending))
            return kind;
    return type.allows("type", "single") ? JoinKind::Chest : JoinKind::None;
}

std::uint8_t sturdySidesOf(const ResolvedState& block, std::string_view name)
{
    const auto side = [&](int quarters) { return static_cast<std::uint8_t>(1 << turnedBy(block.facing, quarters)); };
    if (endsWithAny(name, {"_leaves", "barrier", "pumpkin", "jack_o_lantern", "melon", "shulker_box"}))
        return 0;
    if (block.conducts || block.type->occupancy == BlockType::Occupancy::Cube || name == "composter" ||
        block["layers"] == "8" || block["extended"] == "false")
        return allSides;
    if (const std::string_view shape = block["shape"]; block.kind == JoinKind::Stairs && !shape.starts_with("outer"))
        return shape == "straight" ? side(0) : side(0) | side(shape == "inner_left" ? -1 : 1);
    if (name.ends_with("_door") && block["open"] == "true")
        return side(block["hinge"] == "left" ? -1 : 1);
    return name.ends_with("_door") || name == "ladder" || (name.ends_with("trapdoor") && block["open"] == "true")
               ? side(2)
               : 0;
}

/// Works out the joins of the block in the middle of its surroundings.
class JoinRules {
public:
    explicit JoinRules(const JoinSurroundings& around) : around_(around), self_(around.at({})), isNew_(around.isNew({}))
    {
    }

    Joins joins() const
    {
        switch (self_.kind) {
        case JoinKind::Fence:
        case JoinKind::Pane:
        case JoinKind::Tripwire: return arms();
        case JoinKind::Wall: return wall();
        case JoinKind::Gate: return {{}, gate()};
        case JoinKind::Stairs: return {{}, stairs()};
        case JoinKind::Rail: return {{}, rail()};
        case JoinKind::Chest: return {{}, chest()};
        case JoinKind::Wire: return wire();
        case JoinKind::None: break;
        }
        return {};
    }

private:
    static glm::ivec3 step(int heading) { return directionSteps[heading]; }
    const ResolvedState& beside(int heading) const { return around_.at(step(heading)); }
    bool fillsIn(std::string_view key) const { return isNew_ && self_.state[key].empty(); }

    bool rejoinsAnySide(int rise = 0) const
    {
        return std::ranges::any_of(std::span(directionSteps).first(headingCount),
                                   [&](glm::ivec3 side) { return around_.rejoins(side + rise * stepUp); });
    }

    bool attaches(int heading) const
    {
        const ResolvedState& other = beside(heading);
        if (self_.kind == JoinKind::Tripwire)
            return other.kind == JoinKind::Tripwire ||
                   (other.state.name.ends_with("tripwire_hook") && other.facing == oppositeOf(heading));
        if ((other.sturdySides >> oppositeOf(heading) & 1) != 0)
            return true;
        if (other.kind == JoinKind::Gate)
            return self_.kind != JoinKind::Pane && other.facing % 2 != heading % 2;
        if (self_.kind == JoinKind::Fence)
            return other.kind == JoinKind::Fence &&
                   self_.state.name.contains("nether") == other.state.name.contains("nether");
        return other.kind == JoinKind::Pane || other.kind == JoinKind::Wall;
    }

    bool recomputesSide(int heading) const
    {
        return fillsIn(directionNames[heading]) || around_.rejoins(step(heading));
    }

    Joins arms() const
    {
        Joins joins;
        for (int heading = 0; heading < headingCount && (isNew_ || !self_.hasUnstatedArms()); ++heading)
            if (recomputesSide(heading))
                joins.sides[heading] = attaches(heading) ? "true" : "false";
        return joins;
    }

    Joins wall() const
    {
        if (!isNew_ && self_.hasUnstatedArms())
            return {};
        const ResolvedState& above = around_.at(stepUp);
        const bool isAboveChanged = around_.rejoins(stepUp);
        Joins joins;
        std::array<std::string_view, headingCount> sides;
        for (int heading = 0; heading < headingCount; ++heading) {
            const bool reaches = recomputesSide(heading) ? attaches(heading) : self_.hasArm(heading);
            const char* const height = above.coversFloor || above.hasArm(heading) ? "tall" : "low";
            if (recomputesSide(heading) || isAboveChanged)
                joins.sides[heading] = reaches ? height : "none";
            sides[heading] = joins.sides[heading].empty() ? self_[directionNames[heading]] : joins.sides[heading];
        }
        if (!fillsIn("up") && !isAboveChanged && !rejoinsAnySide())
            return joins;
        const auto reaches = [&](int heading) { return sides[heading] != "none" && sides[heading] != "false"; };
        const bool isStraight = reaches(0) == reaches(2) && reaches(1) == reaches(3) && (reaches(0) || reaches(1));
        const bool isTall = (sides[0] == "tall" && sides[2] == "tall") || (sides[1] == "tall" && sides[3] == "tall");
        const bool bearsPost = above.kind == JoinKind::Wall && above["up"] == "true";
        joins.other =
            bearsPost || !isStraight || (!isTall && (above.needsPost || above.coversFloor)) ? "true" : "false";
        return joins;
    }

    std::string_view gate() const
    {
        const int right = turnedBy(self_.facing, 1);
        if (!fillsIn("in_wall") && !around_.rejoins(step(right)) && !around_.rejoins(-step(right)))
            return {};
        return beside(right).kind == JoinKind::Wall || beside(oppositeOf(right)).kind == JoinKind::Wall ? "true"
                                                                                                        : "false";
    }

    std::string_view stairs() const
    {
        if (!fillsIn("shape") && !rejoinsAnySide())
            return {};
        const auto isLevel = [&](const ResolvedState& other) {
            return other.kind == JoinKind::Stairs && other["half"] == self_["half"];
        };
        const auto turnsInto = [&](const ResolvedState& other, int openSide) {
            return isLevel(other) && other.facing % 2 != self_.facing % 2 &&
                   (!isLevel(beside(openSide)) || beside(openSide).facing != self_.facing);
        };
        const int left = turnedBy(self_.facing, -1);
        if (const ResolvedState& behind = beside(self_.facing); turnsInto(behind, turnedBy(behind.facing, 2)))
            return behind.facing == left ? "outer_left" : "outer_right";
        if (const ResolvedState& ahead = beside(oppositeOf(self_.facing)); turnsInto(ahead, ahead.facing))
            return ahead.facing == left ? "inner_left" : "inner_right";
        return "straight";
    }

    std::optional<glm::ivec3> railFrom(glm::ivec3 offset, int heading) const
    {
        for (const int rise : {0, 1, -1})
            if (const glm::ivec3 other = offset + step(heading) + rise * stepUp;
                around_.at(other).kind == JoinKind::Rail)
                return other;
        return std::nullopt;
    }

    bool isUnshapedRail(glm::ivec3 offset) const
    {
        return around_.isNew(offset) && around_.at(offset).state["shape"].empty();
    }

    static bool railPointsToward(const ResolvedState& rail, int heading)
    {
        const std::string_view shape = rail["shape"];
        return shape.contains(directionNames[heading]) ||
               (shape.starts_with("ascending") && shape.contains(directionNames[oppositeOf(heading)]));
    }

    /// Returns a bit for each end of a rail that meets another.
    unsigned connectedEndsOf(glm::ivec3 offset) const
    {
        unsigned ends = 0;
        for (int heading = 0; heading < headingCount; ++heading)
            if (railPointsToward(around_.at(offset), heading))
                if (const auto other = railFrom(offset, heading);
                    other && (isUnshapedRail(*other) || railPointsToward(around_.at(*other), oppositeOf(heading))))
                    ends |= 1U << heading;
        return ends;
    }

    /// Returns a bit for each side with a rail that could join the middle rail.
    unsigned joinableEnds(bool isUnshaped) const
    {
        unsigned ends = 0;
        for (int heading = 0; heading < headingCount; ++heading) {
            const std::optional<glm::ivec3> other = railFrom({}, heading);
            if (!other || (!isUnshaped && !around_.rejoins(*other)))
                continue;
            const ResolvedState& rail = around_.at(*other);
            const unsigned connected = connectedEndsOf(*other);
            const bool bends =
                connected == 0 || (std::popcount(connected) == 1 &&
                                   (rail.type->allows("shape", "south_east") || connected == 1U << heading));
            if (isUnshapedRail(*other) || railPointsToward(rail, oppositeOf(heading)) ||
                (isUnshaped && bends && !around_.isNew(*other)))
                ends |= 1U << heading;
        }
        return ends;
    }

    std::string_view straightRail(int heading) const
    {
        constexpr std::array slopes{"ascending_north", "ascending_east", "ascending_south", "ascending_west"};
        for (const int end : {oppositeOf(heading), heading})
            if (around_.at(step(end) + stepUp).kind == JoinKind::Rail)
                return slopes[end];
        return heading % 2 == 0 ? "north_south" : "east_west";
    }

    std::string_view rail() const
    {
        const bool isUnshaped = fillsIn("shape");
        const unsigned joinable = joinableEnds(isUnshaped);
        const unsigned kept = isUnshaped ? 0 : connectedEndsOf({});
        if (!isUnshaped && joinable == 0)
            return {};
        const unsigned ends = std::popcount(kept) == 2 ? kept : kept | joinable;
        const auto has = [&](unsigned pair) { return (ends & pair) == pair && (kept & ~pair) == 0; };
        for (const int heading : {0, 1})
            if (has(5U << heading))
                return straightRail(heading);
        // Where it could turn several ways, the game turns to the south and the east.
        for (const auto& [pair, shape] :
             {std::pair(6U, "south_east"), {12U, "south_west"}, {3U, "north_east"}, {9U, "north_west"}})
            if (has(pair) && self_.type->allows("shape", shape))
                return shape;
        return straightRail(ends == 0 ? around_.heading : std::countr_zero(kept != 0 ? kept : ends));
    }

    bool isSameChest(glm::ivec3 offset) const
    {
        const ResolvedState& other = around_.at(offset);
        return other.kind == JoinKind::Chest && other.state.name == self_.state.name && other.facing == self_.facing;
    }

    bool isUntypedChest(glm::ivec3 offset) const
    {
        return isSameChest(offset) && around_.isNew(offset) && around_.at(offset).state["type"].empty();
    }

    /// A left half has its other half a step along `row`.
    std::string_view requiredChestHalf(glm::ivec3 offset, glm::ivec3 row) const
    {
        if (isSameChest(offset - row) && around_.at(offset - row)["type"] == "left")
            return "right";
        return isSameChest(offset + row) && around_.at(offset + row)["type"] == "right" ? "left" : "";
    }

    bool isFreeChest(glm::ivec3 offset, glm::ivec3 row) const
    {
        const auto isUnclaimed = [&](glm::ivec3 other) {
            return isUntypedChest(other) && requiredChestHalf(other, row).empty();
        };
        return isUnclaimed(offset) ||
               (isSameChest(offset) && !around_.isNew(offset) && around_.at(offset)["type"] == "single" &&
                (isUnclaimed(offset - row) || isUnclaimed(offset + row)));
    }

    std::string_view chest() const
    {
        constexpr int maxRowLength = 64;
        const glm::ivec3 row = step(turnedBy(self_.facing, 1));
        if (const std::string_view half = self_["type"]; half != "single") {
            const glm::ivec3 other = half == "left" ? row : -row;
            const bool isPaired =
                isUntypedChest(other) ||
                (isSameChest(other) && around_.at(other)["type"] == (half == "left" ? "right" : "left"));
            return around_.rejoins(other) && !isPaired ? "single" : "";
        }
        if (!isFreeChest({}, row))
            return fillsIn("type") ? requiredChestHalf({}, row) : "";
        int before = 0;
        while (before < maxRowLength && isFreeChest(-(before + 1) * row, row))
            ++before;
        if (before % 2 == 1)
            return "right";
        return before < maxRowLength && isFreeChest(row, row) ? "left" : "single";
    }

    std::string_view wireToward(int heading) const
    {
        const ResolvedState& other = beside(heading);
        const auto isWire = [&](int rise) { return around_.at(step(heading) + rise * stepUp).kind == JoinKind::Wire; };
        if (!around_.at(stepUp).conducts && isWire(1))
            return (other.sturdySides >> oppositeOf(heading) & 1) != 0 ? "up" : "side";
        bool takes = other.takesWire;
        if (other.state.name == "minecraft:repeater")
            takes = other.facing % 2 == heading % 2;
        else if (other.state.name == "minecraft:observer")
            takes = other["facing"] == directionNames[heading];
        return takes || (!other.conducts && isWire(-1)) ? "side" : "none";
    }

    Joins wire() const
    {
        if (!fillsIn("north") && !around_.rejoins(stepUp) && !rejoinsAnySide(-1) && !rejoinsAnySide(0) &&
            !rejoinsAnySide(1))
            return {};
        Joins found;
        for (int heading = 0; heading < headingCount; ++heading)
            found.sides[heading] = wireToward(heading);
        const auto isDot = [&](std::string_view side) { return self_.state[side] == "none"; };
        if (std::ranges::count(found.sides, "none") == headingCount &&
            std::ranges::all_of(std::span(directionNames).first(headingCount), isDot))
            return {};
        // A wire runs on to the edge of its block unless it turns there.
        Joins joins = found;
        for (int heading = 0; heading < headingCount; ++heading)
            if (found.sides[heading] == "none" && found.sides[turnedBy(heading, 1)] == "none" &&
                found.sides[turnedBy(heading, -1)] == "none")
                joins.sides[heading] = "side";
        return joins;
    }

    const JoinSurroundings& around_;
    const ResolvedState& self_;
    bool isNew_;
};

} // namespace

ResolvedState::ResolvedState(std::string_view text, bool isCube) : state(text), type(state.type())
{
    if (type == nullptr) {
        conducts = coversFloor = isCube;
        sturdySides = isCube ? allSides : 0;
        return;
    }
    const std::string_view name = vanillaName(state.name);
    const ResolvedState& self = *this;
    if (const int direction = directionNamed(self["facing"]); direction < headingCount)
        facing = direction;
    // A state with a misspelt direction is left alone.
    if (facing >= 0 || type->property("facing") == nullptr)
        kind = joinKindOf(name, *type);
    const bool isWhole = type->occupancy == BlockType::Occupancy::Cube || self["type"] == "double";
    conducts = isWhole && !name.contains("glass") &&
               !endsWithAny(name, {"_leaves", "glowstone", "observer", "redstone_block", "tnt"});
    coversFloor = isWhole || self["type"] == "bottom" || (self["half"] == "bottom" && self["open"] != "true") ||
                  endsWithAny(name, {"_carpet", "farmland", "dirt_path", "daylight_detector"});
    needsPost =
        kind == JoinKind::Fence || kind == JoinKind::Pane || kind == JoinKind::Wall || name.starts_with("potted_") ||
        (!name.contains("wall_") && endsWithAny(name, {"torch", "lantern", "_sign", "_banner", "_plate", "_head",
                                                       "_skull", "candle", "flower_pot", "_rod", "chest"}));
    takesWire = kind == JoinKind::Wire ||
                endsWithAny(name, {"redstone_torch", "redstone_wall_torch", "redstone_block", "comparator", "lever",
                                   "_button", "_plate", "daylight_detector", "target", "trapped_chest", "detector_rail",
                                   "tripwire_hook", "lectern", "_sensor", "lightning_rod", "jukebox"});
    sturdySides = sturdySidesOf(self, name);
}

std::string_view ResolvedState::operator[](std::string_view key) const
{
    if (const std::string_view stated = state[key]; !stated.empty() || type == nullptr)
        return stated;
    const BlockType::Property* property = type->property(key);
    return property ? property->defaultValue : std::string_view();
}

bool ResolvedState::hasArm(int heading) const
{
    const std::string_view side = state[directionNames[heading]];
    return (kind == JoinKind::Fence || kind == JoinKind::Pane || kind == JoinKind::Wall) &&
           (side == "true" || side == "low" || side == "tall");
}

bool ResolvedState::hasUnstatedArms() const
{
    return (kind == JoinKind::Fence || kind == JoinKind::Pane || kind == JoinKind::Wall) &&
           std::ranges::any_of(std::span(directionNames).first(headingCount),
                               [this](std::string_view side) { return state[side].empty(); });
}

Joins Joins::of(const JoinSurroundings& around)
{
    return JoinRules(around).joins();
}

std::string Joins::appliedTo(const ResolvedState& block) const
{
    StateText joined = block.state;
    // A wall from before 1.16 says only whether it joins.
    const bool isOldWall = block.kind == JoinKind::Wall && (block["north"] == "true" || block["north"] == "false");
    for (int heading = 0; heading < headingCount; ++heading)
        if (const std::string_view side = sides[heading]; !side.empty())
            joined.properties[std::string(directionNames[heading])] =
                isOldWall ? std::format("{}", side != "none") : side;
    for (const char* key : {"shape", "type", "up", "in_wall"}) {
        // Only rails and walls write out a default, since a missing value would mark them as not yet joined.
        const bool writesDefault = block.kind == JoinKind::Rail || block.kind == JoinKind::Wall;
        if (!other.empty() && block.type->property(key) != nullptr && (writesDefault || block[key] != other))
            joined.properties[key] = other;
    }
    return joined.text();
}

} // namespace terrane
