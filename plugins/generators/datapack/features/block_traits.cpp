#include "datapack/features/block_traits.hpp"

#include "base/text.hpp"
#include "formats/block_roles.hpp"

namespace terrane::worldgen::features {
namespace {

/// A word matches a whole name, or the end of one if it starts with an underscore.
bool matchesWord(std::string_view name, std::string_view words)
{
    for (std::size_t start = 0; start < words.size();) {
        const std::string_view word = words.substr(start, words.find(' ', start) - start);
        if (word.starts_with('_') ? name.ends_with(word) : name == word)
            return true;
        start += word.size() + 1;
    }
    return false;
}

struct SupportRule {
    std::string_view plants;
    Support support;
    /// The soil is the first of these tags that the release has, and these blocks.
    std::string_view tags{}, blocks{};
};

constexpr std::string_view soilTags = "supports_vegetation dirt", soilBlocks = "grass_block dirt farmland";

constexpr auto supportRules = std::to_array<SupportRule>({
    {"_wall_fan glow_lichen sculk_vein pointed_dripstone sulfur_spike chorus_flower shelf_mushroom", Support::None},
    {"dead_bush _dry_grass", Support::Soil,
     "supports_dry_vegetation dry_vegetation_may_place_on dead_bush_may_place_on", "sand"},
    {"cactus", Support::Cactus, "supports_cactus sand", "cactus sand"},
    {"sugar_cane", Support::Cane, soilTags, "grass_block sand red_sand"},
    {"bamboo bamboo_sapling", Support::Soil, "supports_bamboo bamboo_plantable_on", "grass_block bamboo"},
    {"brown_mushroom red_mushroom", Support::Mushroom, "overrides_mushroom_light_requirement mushroom_grow_block"},
    {"azalea flowering_azalea mangrove_propagule", Support::Soil, soilTags, "grass_block clay"},
    {"small_dripleaf", Support::Dripleaf, "supports_small_dripleaf small_dripleaf_placeable"},
    {"_fungus crimson_roots warped_roots nether_sprouts", Support::Soil, soilTags,
     "crimson_nylium warped_nylium soul_soil"},
    {"soul_fire", Support::Soil, "soul_fire_base_blocks"},
    {"lily_pad frogspawn", Support::Water},
    {"spore_blossom hanging_roots cave_vines cave_vines_plant weeping_vines weeping_vines_plant pale_hanging_moss",
     Support::Ceiling},
    {"snow fire _carpet leaf_litter seagrass tall_seagrass sea_pickle kelp kelp_plant _coral _coral_fan cactus_flower "
     "big_dripleaf big_dripleaf_stem twisting_vines twisting_vines_plant",
     Support::Floor},
});

/// Works out the traits that all of a block's states share.
class Classifier {
public:
    Classifier(GameData& data, Blocks& blocks)
        : data_(data),
          blocks_(blocks),
          soil_(tagOrBlocks(data, blocks, soilTags, soilBlocks)),
          yielding_(tagOrBlocks(data, blocks, "replaceable_by_trees replaceable_plants", "water")),
          fixed_(tagOrBlocks(data, blocks, "features_cannot_replace", "bedrock")),
          leaves_(blocks.tag("leaves")),
          logs_(blocks.tag("logs"))
    {
    }

    BlockTraits of(BlockId block)
    {
        const std::string& id = blocks_.state(block).name;
        const auto [entry, isNew] = known_.try_emplace(id);
        if (isNew) {
            const BlockRole role = roleOf(id);
            entry->second.family = block;
            entry->second.bits = shapeOf(id, role) | membershipsOf(block, id, role);
            findSupport(entry->second, vanillaName(id), role);
        }
        return entry->second;
    }

private:
    unsigned shapeOf(std::string_view id, BlockRole role) const
    {
        using enum BlockType::Occupancy;
        const std::string_view name = vanillaName(id);
        if (role == BlockRole::Air)
            return trait::empty | trait::loose | trait::yields;
        if (name == "water" || name == "lava")
            return trait::liquid | trait::loose | (name == "lava" ? trait::lava : 0);
        if (name == "powder_snow")
            return 0;
        if (id.ends_with("_leaves"))
            return trait::solid | trait::leaves | trait::yields | trait::holdsSnow;
        const BlockType* type = blocks_.typeOf(id);
        const bool isSmall = role == BlockRole::Growth || role == BlockRole::Crown || role == BlockRole::Fluid;
        if ((type != nullptr ? type->occupancy == Cube : !isSmall) || matchesWord(name, "mud soul_sand"))
            return trait::solid | trait::sturdy | (matchesWord(name, "ice packed_ice barrier") ? 0 : trait::holdsSnow);
        if (type != nullptr && type->occupancy == Replaceable)
            return trait::loose;
        return !isSmall || matchesWord(name, "cactus bamboo pointed_dripstone sulfur_spike") ? trait::solid : 0;
    }

    unsigned membershipsOf(BlockId block, std::string_view id, BlockRole role) const
    {
        const bool isLog = logs_.contains(block) || id.ends_with("_log");
        return (soil_.contains(block) ? trait::soil : 0) | (yielding_.contains(block) ? trait::yields : 0) |
               (fixed_.contains(block) ? trait::fixed : 0) | (leaves_.contains(block) ? trait::leaves : 0) |
               (isLog ? trait::log : 0) | (role == BlockRole::Ore ? trait::ore : 0) |
               (isGround(role) ? trait::earth : 0);
    }

    void findSupport(BlockTraits& traits, std::string_view name, BlockRole role)
    {
        if ((traits.bits & trait::sturdy) != 0)
            return;
        for (const SupportRule& rule : supportRules)
            if (matchesWord(name, rule.plants)) {
                traits.support = rule.support;
                traits.soil = &tagOrBlocks(data_, blocks_, rule.tags, rule.blocks);
                return;
            }
        if (role == BlockRole::Growth || matchesWord(name, "torchflower pitcher_plant wither_rose")) {
            traits.support = Support::Soil;
            traits.soil = &soil_;
        }
    }

    GameData& data_;
    Blocks& blocks_;
    const BlockSet &soil_, &yielding_, &fixed_, &leaves_, &logs_;
    std::map<std::string, BlockTraits, std::less<>> known_;
};

void addStateTraits(BlockTraits& traits, BlockId block, Blocks& blocks)
{
    const StateText& state = blocks.state(block);
    if (blocks.matter(block) == Blocks::Matter::Fluid && (traits.bits & trait::lava) == 0)
        traits.bits |= trait::water;
    traits.wet = withProperty(blocks, block, "waterlogged", "true");
    traits.dry = withProperty(blocks, block, "waterlogged", "false");
    traits.snowy = withProperty(blocks, block, "snowy", "true");
    traits.otherHalf = block;
    if (const std::string_view half = state["half"]; half == "lower" || half == "upper") {
        traits.bits |= half == "lower" ? trait::lowerHalf : trait::upperHalf;
        traits.otherHalf = withProperty(blocks, block, "half", half == "lower" ? "upper" : "lower");
    }
    if (state["hanging"] == "true" && traits.support != Support::None)
        traits.support = Support::Ceiling;
    traits.atDistance.fill(block);
    if ((traits.bits & trait::leaves) == 0 || state["distance"].empty())
        return;
    traits.distance = static_cast<std::uint8_t>(state["distance"].front() - '0');
    traits.bits |= state["persistent"] == "true" ? 0 : trait::decays;
}

} // namespace

BlockId withProperty(Blocks& blocks, BlockId block, std::string_view property, std::string_view value)
{
    const StateText& state = blocks.state(block);
    if (const std::string_view held = state[property]; held.empty() || held == value)
        return block;
    if (const BlockType* type = blocks.typeOf(state.name); type != nullptr && !type->allows(property, value))
        return block;
    StateText changed = state;
    changed.properties[std::string(property)] = value;
    return blocks.add(std::move(changed));
}

const BlockSet& tagOrBlocks(GameData& data, Blocks& blocks, std::string_view tags, std::string_view names)
{
    std::vector<std::string> members;
    for (const std::string_view tag : split(tags, ' '))
        if (const std::vector<std::string>* found = tag.empty() ? nullptr : data.tag("block", withNamespace(tag))) {
            members = *found;
            break;
        }
    for (const std::string_view name : split(names, ' '))
        if (!name.empty())
            members.push_back(withNamespace(name));
    return blocks.setOf(members);
}

Traits::Traits(GameData& data, Blocks& blocks)
    : water(blocks.add("water")), ice(blocks.add("ice")), snow(blocks.add("snow"))
{
    Classifier classifier(data, blocks);
    // The list grows while it is gone through.
    while (traits_.size() < blocks.size()) {
        const auto block = static_cast<BlockId>(traits_.size());
        BlockTraits traits = classifier.of(block);
        addStateTraits(traits, block, blocks);
        const BlockId farthest = traits.distance != 0 ? withProperty(blocks, block, "distance", "7") : block;
        if (farthest < block)
            traits.atDistance = traits_[farthest].atDistance;
        else if (traits.distance != 0)
            for (int at = 0; at < 7; ++at)
                traits.atDistance[at] = withProperty(blocks, block, "distance", std::to_string(at + 1));
        traits_.push_back(traits);
        bits_.push_back(traits.bits);
    }
}

} // namespace terrane::worldgen::features
