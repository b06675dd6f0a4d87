#include "voxel/block_categories.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <format>

namespace terrane {
namespace {

struct CategoryRule {
    BlockCategory category;
    /// Any of these, as whole words of the name. A leading colon or a trailing full stop ties one to that end.
    std::string_view words;
};

// The first rule that fits decides, so what a block is for comes before what it is made of.
constexpr auto categoryRules = [] {
    using enum BlockCategory;
    return std::to_array<CategoryRule>(
        {{Other, "air. barrier :light. structure jigsaw command test portal gateway moving bubble_column infested"},
         {Ground, "ore. :raw debris. grass_block. magma moss_block. nylium. bone_block."},
         {Redstone, "redstone piston observer repeater comparator lever button. plate. rail. hopper dispenser dropper "
                    "crafter tnt target tripwire detector sensor note slime honey_block. lightning_rod."},
         {Lights, "torch. lantern. candle. glowstone shroomlight froglight bulb. campfire. :fire. soul_fire. end_rod "
                  "beacon conduit lamp"},
         {Furniture, "potted pot. bed. chest. barrel box. table. furnace smoker anvil. stand. cauldron. composter loom "
                     "lectern grindstone stonecutter bell jukebox bookshelf shelf. sign. banner. skull. head. cake. "
                     "ladder scaffolding beehive lodestone anchor spawner vault statue."},
         {Plants, "leaves. sapling. propagule roots. fungus. moss_carpet. coral mushroom"},
         {Colours, "wool carpet. concrete terracotta glass"},
         {Wood, "oak spruce birch jungle acacia mangrove cherry poplar planks. log. wood. hyphae. :crimson_stem. "
                ":warped_stem. stripped bamboo_block. mosaic"},
         {Metals, "iron gold copper diamond emerald lapis netherite coal amethyst chain. heavy_core"},
         {Ground, "dirt podzol mycelium farmland :mud. clay. sand. gravel. soil snow ice. water. lava. netherrack "
                  "bedrock sculk dripstone obsidian. geyser spike."},
         {Stone, "stone cobblestone sandstone blackstone granite diorite andesite deepslate tuff calcite basalt brick "
                 "bricks prismarine purpur quartz packed_mud resin cinnabar sulfur"},
         {Plants,
          "grass fern bush vine vines plant flower tulip poppy dandelion orchid allium bluet daisy cornflower "
          "lily rose lilac peony sunflower torchflower eyeblossom wildflowers blossom petals azalea moss lichen "
          "litter dripleaf cactus cane :bamboo. kelp seagrass pickle wheat carrots potatoes beetroots melon "
          "pumpkin cocoa crop wart sprouts hay shrub"},
         {Wood, "crimson warped bamboo"}});
}();

} // namespace

BlockCategory categoryOf(Block block)
{
    // Each word of "_:_oak_log_._" has an underscore on both sides, and so has each end.
    const std::string words = std::format("_:_{}_._", block.name().substr(block.name().find(':') + 1));
    const auto fits = [&](std::string_view word) {
        const bool isFirst = word.starts_with(':');
        const bool isLast = word.ends_with('.');
        word.remove_prefix(isFirst ? 1 : 0);
        word.remove_suffix(isLast ? 1 : 0);
        return words.contains(std::format("{}_{}_{}", isFirst ? ":" : "", word, isLast ? "." : ""));
    };
    const auto* const rule = std::ranges::find_if(
        categoryRules, [&](const CategoryRule& tried) { return std::ranges::any_of(split(tried.words, ' '), fits); });
    return rule == categoryRules.end() ? BlockCategory::Other : rule->category;
}

std::string_view kindWithinCategory(Block block)
{
    using enum BlockCategory;
    const std::string_view name = block.name();
    if (std::ranges::contains(std::array{Stone, Wood, Metals}, categoryOf(block)))
        return {};
    return name.contains(":potted_") ? "pot" : name.substr(name.find_last_of(":_") + 1);
}

} // namespace terrane
