#include "export/entity_placement.hpp"

#include "formats/compass.hpp"
#include "formats/releases.hpp"
#include "upgrade/entities.hpp"

#include <glm/geometric.hpp>

namespace terrane {
namespace {

using nbt::Value;

/// Entities count headings clockwise from the south.
int turnedHeading(int heading, Orientation orientation)
{
    return orientation.turnedDirection(heading & 3);
}

int turnedFacing(int facing, Orientation orientation)
{
    const auto* const found = std::ranges::find(frameFacingByHeading, facing);
    return found == frameFacingByHeading.end()
               ? facing
               : frameFacingByHeading[turnedHeading(static_cast<int>(found - frameFacingByHeading.begin()),
                                                    orientation)];
}

std::optional<glm::dvec3> vectorIn(const Value& value)
{
    return value.triple().transform([](const auto& parts) { return std::make_from_tuple<glm::dvec3>(parts); });
}

Value arrayOf(glm::ivec3 place)
{
    return Value::array(nbt::Type::Ints, std::array<std::int64_t, 3>{place.x, place.y, place.z});
}

void turnFacing(Value& entity, const EntityPlacement& placement)
{
    const Orientation orientation = placement.orientation;
    const bool hasSixFacings =
        entity["id"].asText().ends_with("item_frame") && placement.dataVersion >= dataVersions::namedBlocks;
    const int facing = entity["Facing"].asInteger();
    if (hasSixFacings && entity["Facing"] && facing < 2) {
        // On a floor or a ceiling the frame stays and its item turns, by eighths or for a map by quarters.
        const int steps = (facing == 1 ? 1 : -1) * (entity["Item"]["id"].asText().ends_with("filled_map") ? 1 : 2);
        const int rotation = entity["ItemRotation"].asInteger();
        if (entity["Item"])
            entity.set("ItemRotation",
                       Value::byte(((orientation.mirrored ? -rotation : rotation) + steps * orientation.turns) & 7));
        return;
    }
    for (const char* name : {"Facing", "facing"})
        if (const Value& old = entity[name]; old.type() == nbt::Type::Byte)
            entity.set(name, Value::byte((hasSixFacings ? turnedFacing : turnedHeading)(old.asInteger(), orientation)));
    if (const Value& face = entity["AttachFace"])
        entity.set("AttachFace", Value::byte(turnedFacing(face.asInteger(), orientation)));
    if (Value* angles = entity.find("Rotation"); angles != nullptr && !angles->items().empty()) {
        Value& yaw = angles->items().front();
        yaw = Value::number(nbt::Type::Float,
                            (orientation.mirrored ? -yaw.asNumber() : yaw.asNumber()) + 90.0 * orientation.turns);
    }
    if (const std::optional<glm::dvec3> motion = vectorIn(entity["Motion"]))
        entity.set("Motion", doublesOf(orientation.apply(*motion)));
}

/// Moves the positions that an entity remembers, such as its lead's post, bed, hive or workplace.
class RememberedPlaces {
public:
    RememberedPlaces(std::optional<glm::dvec3> origin, const EntityPlacement& placement)
        : origin_(origin), placement_(placement)
    {
    }

    void move(Value& entity) const
    {
        for (const char* name : {"leash", "Leash", "sleeping_pos", "home_pos", "hive_pos", "HivePos", "flower_pos",
                                 "FlowerPos", "beam_target", "BeamTarget"})
            if (Value* place = entity.find(name);
                place != nullptr && !(place->isCompound() ? moveParts(*place, "") : moveArray(*place)))
                entity.take(name);
        for (const char* prefix : {"Sleeping", "HomePos"})
            if (!moveParts(entity, prefix))
                for (const char axis : {'X', 'Y', 'Z'})
                    entity.take(std::format("{}{}", prefix, axis));
        if (Value* brain = entity.find("Brain"); brain != nullptr && (*brain)["memories"])
            std::erase_if(brain->find("memories")->members(), [this](Value::Member& memory) {
                Value* value = memory.second.find("value");
                return value != nullptr && (*value)["pos"] && !moveArray(*value->find("pos"));
            });
    }

private:
    /// A distant block was not copied with the entity. The original keeps its position, and a copy forgets it.
    std::optional<glm::ivec3> moved(glm::dvec3 block) const
    {
        constexpr double maxDistance = 64;
        if (origin_ && glm::distance(block, *origin_) <= maxDistance)
            return glm::ivec3(glm::floor(placement_.position + placement_.orientation.apply(block + 0.5 - *origin_)));
        return placement_.keepsIdentity ? std::optional(glm::ivec3(block)) : std::nullopt;
    }

    /// `moveArray` and `moveParts` return false if the position is to be removed.
    bool moveArray(Value& place) const
    {
        const std::optional<glm::ivec3> block = vectorIn(place).and_then([this](glm::dvec3 old) { return moved(old); });
        if (block)
            place = place.type() == nbt::Type::List ? integersOf(*block) : arrayOf(*block);
        return block.has_value();
    }

    bool moveParts(Value& holder, const std::string& prefix) const
    {
        if (!holder[prefix + 'X'])
            return placement_.keepsIdentity;
        const std::optional<glm::ivec3> block = moved(
            {holder[prefix + 'X'].asInteger(), holder[prefix + 'Y'].asInteger(), holder[prefix + 'Z'].asInteger()});
        for (int axis = 0; block && axis < 3; ++axis)
            holder.set(prefix + "XYZ"[axis], Value::integer((*block)[axis]));
        return block.has_value();
    }

    std::optional<glm::dvec3> origin_;
    const EntityPlacement& placement_;
};

} // namespace

void EntityPlacement::apply(Value& entity) const // NOLINT(misc-no-recursion): Riders nest as deeply as NBT may.
{
    if (orientation != Orientation())
        turnFacing(entity, *this);
    RememberedPlaces(vectorIn(entity["Pos"]), *this).move(entity);
    entity.set("Pos", doublesOf(position));
    if (!keepsIdentity)
        std::erase_if(entity.members(), [](const Value::Member& member) { return member.first.starts_with("UUID"); });

    const std::string id = entity["id"].asText();
    if (entity["TileX"] || entity["block_pos"] || id.ends_with("painting") || id.ends_with("item_frame") ||
        id.ends_with("leash_knot")) {
        const glm::ivec3 anchor = anchorOf(entity);
        for (const char* name : {"TileX", "TileY", "TileZ", "block_pos"})
            entity.take(name);
        if (dataVersion >= dataVersions::textAsNbt)
            entity.set("block_pos", arrayOf(anchor));
        for (int axis = 0; axis < 3 && dataVersion < dataVersions::textAsNbt; ++axis)
            entity.set(std::format("Tile{}", "XYZ"[axis]), Value::integer(anchor[axis]));
    }
    // The game seats a rider by itself, once the rider is in its vehicle's chunk.
    if (Value* riders = entity.find("Passengers"))
        for (Value& rider : riders->items())
            apply(rider);
}

glm::ivec3 EntityPlacement::anchorOf(const Value& entity) const
{
    if (!entity["id"].asText().ends_with("painting"))
        return glm::floor(position);
    // The middle of a painting of even width lies half a block to its own left, and of even height half a block up.
    const int heading = turnedBy((entity["facing"] ? entity["facing"] : entity["Facing"]).asInteger(), 2);
    return glm::floor(position - 0.25 * glm::dvec3(directionSteps[turnedBy(heading, -1)] + directionSteps[upward]));
}

Value doublesOf(glm::dvec3 position)
{
    return Value::list({Value::number(nbt::Type::Double, position.x), Value::number(nbt::Type::Double, position.y),
                        Value::number(nbt::Type::Double, position.z)});
}

Value integersOf(glm::ivec3 position)
{
    return Value::list({Value::integer(position.x), Value::integer(position.y), Value::integer(position.z)});
}

} // namespace terrane
