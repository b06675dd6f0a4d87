#include "export/minecraft_terms.hpp"

#include "voxel/look_rules.hpp"
#include "voxel/luanti_names.hpp"

namespace terrane {
namespace {

/// Headings count clockwise from the south.
int turnedHeading(int heading, Orientation orientation)
{
    return ((orientation.mirrored ? -heading : heading) + orientation.turns) & 3;
}

/// A frame numbers all six directions, and a painting only the four headings.
int turnedFacing(int facing, bool hasSix, Orientation orientation)
{
    constexpr std::array sixByHeading{3, 4, 2, 5};
    if (!hasSix)
        return turnedHeading(facing, orientation);
    const auto* const found = std::ranges::find(sixByHeading, facing);
    return found == sixByHeading.end()
               ? facing
               : sixByHeading[turnedHeading(static_cast<int>(found - sixByHeading.begin()), orientation)];
}

void writeTurnedRotation(nbt::Writer& out, nbt::Tag angles, Orientation orientation)
{
    out.list("Rotation", nbt::Type::Float, angles.size());
    bool isYaw = true;
    angles.forEachItem([&](nbt::Tag angle) {
        double degrees = angle.number().value_or(0);
        if (std::exchange(isYaw, false))
            degrees = (orientation.mirrored ? -degrees : degrees) + 90.0 * orientation.turns;
        append(out.bytes, std::bit_cast<std::uint32_t>(static_cast<float>(degrees)));
    });
}

void writeEntity(nbt::Writer& out, nbt::Tag fields, const Attachment& entity, glm::ivec3 voxel, bool keepsIdentity)
{
    const bool hasSix = fields["id"].body().ends_with("item_frame") && entity.dataVersion >= dataVersions::java113;
    fields.forEachMember([&](std::string_view name, nbt::Tag tag) {
        if (name == "Rotation")
            writeTurnedRotation(out, tag, entity.orientation);
        else if ((name == "Facing" || name == "facing") && tag.type() == nbt::Type::Byte)
            out.byte(name, turnedFacing(tag.smallInteger(), hasSix, entity.orientation));
        else if (name == "TileX" || name == "TileY" || name == "TileZ")
            out.integer(name, voxel[name.back() - 'X']);
        else if (name == "block_pos")
            out.integers(name, {voxel.x, voxel.y, voxel.z});
        else if (keepsIdentity || !name.starts_with("UUID"))
            out.copy(name, tag);
    });
    const glm::dvec3 place = glm::dvec3(voxel) + 0.5 + entity.offset;
    out.numbers("Pos", {place.x, place.y, place.z});
}

} // namespace

Block MinecraftTerms::standInFor(Block block)
{
    const BlockLooks& looks = job_.generator.looks();
    if (block.name().starts_with("minecraft:"))
        return block;
    if (block.name().starts_with("color:")) {
        job_.warn("colours become the nearest solid blocks");
        return nearestSolidBlock(looks.of(block).colour);
    }
    if (const std::optional<Block> like = minecraftBlockLike(block)) {
        job_.warn("Luanti's nodes become the blocks most like them", block.name());
        return *like;
    }
    if (!looks.declared().contains(block.name())) {
        job_.warn("blocks that are not Minecraft's own keep their names, and need their mods", block.name());
        return block;
    }
    job_.warn("the generator's own blocks become those most like them", block.name());
    switch (const BlockLook look = looks.of(block); look.form) {
    case Form::Empty: return {};
    case Form::Water: return orAbort(Block::parse("water"));
    case Form::Glass: return orAbort(Block::parse("glass"));
    case Form::Plant: return orAbort(Block::parse("short_grass"));
    default: return nearestSolidBlock(look.colourUnder(defaultTint));
    }
}

const StateText& MinecraftTerms::stateOf(Block block, int from, int to)
{
    const std::scoped_lock lock(mutex_);
    if (const auto known = states_.find({block, from, to}); known != states_.end())
        return known->second;
    const std::string_view own = standInFor(block).state();
    StateText state(from == to ? own : convertState(own, from == 0 ? dataVersions::current : from, to));
    if (isForSave_ && state.name.starts_with("minecraft:") && state.name.ends_with("_leaves"))
        state.properties.emplace("persistent", "true");
    if (from != 0 && from < dataVersions::namedBlocks)
        job_.warn("blocks with names from before Minecraft 1.13 are not converted, and the game may not know them");
    else if (from > to && from > dataVersions::current)
        job_.warn(std::format(
            "blocks from data version {} are labelled with an older one, and may need a later release", from));
    return states_.emplace(std::tuple(block, from, to), std::move(state)).first->second;
}

std::optional<MinecraftTerms::Fields> MinecraftTerms::fieldsOf(const Attachment& attachment, glm::ivec3 voxel, int to)
{
    if (!attempt([&] { nbt::measure(nbt::Type::Compound, attachment.nbt); })) {
        job_.warn("entities and block entities whose NBT is damaged are left out");
        return std::nullopt;
    }
    const nbt::Tag stored(nbt::Type::Compound, attachment.nbt);
    Fields fields{std::string(stored["id"].body()), {}};
    if (attachment.dataVersion != 0 && attachment.dataVersion != to)
        job_.warn(std::format("entities and block entities of data version {} are labelled {} without being converted, "
                              "so the game may lose their text or items",
                              attachment.dataVersion, to),
                  fields.id);
    if (attachment.kind == Attachment::Kind::Entity) {
        writeEntity(fields.members, stored, attachment, voxel, !isForSave_);
    } else {
        fields.members.copyMembers(stored);
        for (int axis = 0; axis < 3 && isForSave_; ++axis)
            fields.members.integer(std::string(1, static_cast<char>('x' + axis)), voxel[axis]);
    }
    return fields;
}

} // namespace terrane
