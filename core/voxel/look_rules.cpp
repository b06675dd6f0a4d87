#include "voxel/look_rules.hpp"

#include "base/text.hpp"
#include "formats/block_registry.hpp"
#include "voxel/block_shape.hpp"
#include "voxel/built_in_looks.hpp"
#include "voxel/luanti_names.hpp"

#include <xxhash.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <unordered_map>

namespace terrane {
namespace {

/// Spaces separate the `names`.
bool isAmong(std::string_view name, std::string_view names)
{
    return std::ranges::contains(split(names, ' '), name);
}

std::optional<BlockLook> materialNamed(const std::string& stem)
{
    static const std::unordered_map<std::string_view, BlockLook> materials(builtInLooks().begin(),
                                                                           builtInLooks().end());
    for (const char* ending : {"", "s", "_block", "_planks", "_wool"})
        if (const auto found = materials.find(stem + ending); found != materials.end())
            return found->second;
    return std::nullopt;
}

/// Matches the longest run of words that names a material: `cracked_polished_blackstone_brick_slab` is blackstone.
std::optional<BlockLook> materialIn(std::string_view name)
{
    const std::vector<std::string_view> words = split(name, '_');
    for (std::size_t length = std::min<std::size_t>(words.size(), 6); length > 0; --length)
        for (std::size_t first = 0; first + length <= words.size(); ++first)
            if (const auto look = materialNamed(joined(std::span(words).subspan(first, length), "_")))
                return look;
    return std::nullopt;
}

/// Maps the name of a Minecraft variant to a name in the table of looks.
std::string plainNameOf(std::string name)
{
    constexpr auto spellings =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"waxed_", ""},
                                                                      {"potted_", ""},
                                                                      {"cut_", ""},
                                                                      {"chiseled_", ""},
                                                                      {"_wood", "_log"},
                                                                      {"_hyphae", "_stem"},
                                                                      {"wall_", ""},
                                                                      {"_glazed_terracotta", "_concrete"}});
    for (const auto& [from, to] : spellings)
        if (const std::size_t at = name.find(from); at != std::string::npos)
            name.replace(at, from.size(), to);
    if (name.ends_with("_ore"))
        return name.substr(name.rfind('_', name.size() - 5) + 1);
    if (name.starts_with("stripped_"))
        return name.substr(9, name.rfind('_') - 9) + "_planks";
    if (name.contains("coral") && name.starts_with("dead_"))
        return name.ends_with("_block") ? "tuff" : "dead_coral";
    if (name == "bamboo")
        return "bamboo_stalk";
    return name.ends_with("_sapling") ? "sapling" : name;
}

void applyProperties(BlockLook& look, std::string_view name, const Block::Properties& properties)
{
    const std::string_view lit = propertyOf(properties, "lit");
    if (lit == "true" && look.emission == 0)
        look.emission = name.ends_with("candle") || name.ends_with("cake") ? 6 : 13;
    else if (lit == "false")
        look.emission = 0;
    if (name.contains("brick") || name.contains("tile"))
        look.pattern = TERRANE_PATTERN_BRICKS;
    else if (name.contains("polished") || (name.starts_with("smooth") && look.pattern == TERRANE_PATTERN_ROCK))
        look.pattern = TERRANE_PATTERN_FINE;
    // Falling water is white.
    if (name == "water" && parseNumber<int>(propertyOf(properties, "level")) >= 8)
        look.colour = 0xdcecf4;
    // Before 1.13, a block called grass was turf.
    if (name == "grass" && !propertyOf(properties, "snowy").empty())
        look = materialNamed("grass_block").value_or(look);
}

std::optional<BlockLook> lookOfVanilla(std::string_view name, const Block::Properties& properties)
{
    static std::mutex mutex;
    static std::deque<BlockShape> shapes;
    std::optional<BlockLook> look = materialIn(plainNameOf(std::string(name)));
    if (!look)
        return std::nullopt;
    applyProperties(*look, name, properties);
    if (std::optional<BlockShape> shape = BlockShape::of(name, properties); shape && look->form != Form::Empty) {
        if (look->form == Form::Plant || look->pattern == TERRANE_PATTERN_TURF)
            look->pattern = TERRANE_PATTERN_FINE;
        look->form = Form::Shaped;
        look->isSmall = !shape->bulky;
        const std::scoped_lock lock(mutex);
        look->shape = &shapes.emplace_back(*std::move(shape));
    }
    look->waterlogged =
        (look->form == Form::Shaped || look->form == Form::Plant) &&
        (propertyOf(properties, "waterlogged") == "true" || isAmong(name, "kelp kelp_plant seagrass tall_seagrass"));
    return look;
}

} // namespace

std::optional<BlockLook> recognisedLookOf(Block block)
{
    if (block.name().starts_with("color:#"))
        return BlockLook{.colour = parseNumber<Colour>(block.name().substr(7), 16).value_or(0)};
    block = minecraftBlockLike(block).value_or(block);
    const std::string_view name = block.name();
    return lookOfVanilla(name.substr(name.find(':') + 1), block.properties());
}

BlockLook builtInLookOf(Block block)
{
    static std::shared_mutex mutex;
    static std::vector<std::optional<BlockLook>> cache;
    {
        const std::shared_lock lock(mutex);
        if (block.number() < cache.size())
            if (const std::optional<BlockLook>& look = cache[block.number()])
                return *look;
    }
    const auto muted = static_cast<Colour>(XXH3_64bits(block.name().data(), block.name().size()) & 0x7f7f7f) + 0x484848;
    const BlockLook look =
        recognisedLookOf(block).value_or(BlockLook{.colour = muted, .pattern = TERRANE_PATTERN_FINE});
    const std::scoped_lock lock(mutex);
    cache.resize(std::max<std::size_t>(cache.size(), block.number() + 1));
    cache[block.number()] = look;
    return look;
}

std::vector<std::string> builtInNames()
{
    std::vector<std::string> names(std::from_range,
                                   builtInLooks() | std::views::take(offeredLookCount()) | std::views::keys);
    const std::set<std::string, std::less<>> materials(std::from_range, names);
    for (const std::string_view name : BlockRegistry::vanilla().blocksIn(Release::newest().dataVersion))
        if (!materials.contains(name))
            names.emplace_back(name);
    return names;
}

int squaredColourDistance(Colour one, Colour other)
{
    const auto gap = [&](int shift) {
        return static_cast<int>(one >> shift & 255) - static_cast<int>(other >> shift & 255);
    };
    return 3 * gap(16) * gap(16) + 4 * gap(8) * gap(8) + 2 * gap(0) * gap(0);
}

Block nearestSolidBlock(Colour colour, const std::function<bool(Block)>& isAvailable)
{
    static const auto solids = [] {
        std::vector<std::pair<std::string, BlockLook>> found(std::from_range, builtInLooks());
        std::erase_if(found, [](const auto& entry) {
            const std::string& name = entry.first;
            return !name.ends_with("_concrete") && !name.ends_with("_wool") && !name.ends_with("terracotta") &&
                   !name.ends_with("_planks") &&
                   !isAmong(name,
                            "stone deepslate calcite sandstone red_sandstone clay snow_block packed_ice smooth_stone "
                            "quartz_block "
                            "gold_block moss_block diamond_block emerald_block lapis_block prismarine purpur_block");
        });
        return std::vector(std::from_range, found | std::views::transform([](const auto& entry) {
                                                return std::pair(valueOrThrow(Block::parse(entry.first)),
                                                                 entry.second.colour);
                                            }));
    }();
    std::pair best(std::numeric_limits<int>::max(), Block());
    for (const auto& [block, own] : solids)
        if (const int gap = squaredColourDistance(own, colour); gap < best.first && isAvailable(block))
            best = {gap, block};
    return best.second;
}

} // namespace terrane
