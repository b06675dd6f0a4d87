// Stored worlds rest on these results, so they must never change. Only exactly rounded operations are used.

#include "base/text.hpp"
#include "formats/states.hpp"
#include "landscape/digest.hpp"
#include "landscape/exact_math.hpp"
#include "landscape/finish.hpp"
#include "landscape/options.hpp"
#include "world/layer.hpp"

namespace terrane {
namespace {

SettingSpecs coverSettings()
{
    return {SettingSpec::text(SettingType::Mix, "block", "Blocks", "stone",
                              "Such as '70% stone, 30% andesite'. Plants and snow layers stand on the ground, and air "
                              "leaves it as it is"),
            maskSetting(),
            SettingSpec::integer("depth", "Depth", 1, 1, 4032, "How many blocks of the ground it replaces"),
            SettingSpec::percent("strength", "Share", 100, "How strongly the layer acts, in percent"),
            SettingSpec::integer("patches", "Patches", 0, 0, 1024,
                                 "Lays the mix in patches this many metres wide; 0 mixes single blocks"),
            SettingSpec::integer("strata", "Strata", 0, 0, 64,
                                 "Lays the mix in level bands, on average this many metres thick"),
            SettingSpec::integer("seed", "Seed", 0, 0, 999'999, "Another number gives another pattern")};
}

bool isSoil(Block block)
{
    return endsWithAny(block.name(), {"grass_block", "dirt", "podzol", "mycelium", "moss_block", ":mud", "farmland"});
}

/// These have bulk for the view, but lie on a block instead of being one.
bool isSheet(Block block)
{
    return endsWithAny(block.name(), {":snow", "_carpet"});
}

/// Returns whether the game would break a plant that stands on anything but soil.
bool needsSoil(Block block, const BlockLook& look)
{
    return look.form == Form::Plant && look.vegetation && !look.waterlogged && !vanillaName(block.name()).empty() &&
           !endsWithAny(block.name(), {"dead_bush", "dry_grass", "mushroom", "fungus", "roots", "sprouts", "sugar_cane",
                                       "leaf_litter"});
}

/// Returns the block with a property set, or nothing if it has no such value.
std::optional<Block> withProperty(Block block, const char* key, const char* value)
{
    StateText state(block.state());
    if (state.type() == nullptr || !state.type()->allows(key, value))
        return std::nullopt;
    state.properties[key] = value;
    return blockNamed(state.text());
}

class Cover final : public Finish {
public:
    Cover(std::shared_ptr<const Options> options, LayerId layer)
        : options_(std::move(options)),
          mix_(*options_->mix("block")),
          seed_(static_cast<std::uint32_t>(digestOfNumbers(layer, options_->integer("seed")))),
          depth_(options_->integer("depth")),
          period_(options_->number("strata") * static_cast<double>(mix_.parts().size()))
    {
        for (const Mix::Part& part : mix_.parts()) {
            const BlockLook look = BlockLooks().of(part.block);
            showsFromAfar_ = showsFromAfar_ || look.hasBulk();
            if (look.hasBulk() && !isSheet(part.block))
                continue;
            Topping& topping =
                toppings_[part.block] = {part.block, std::nullopt, needsSoil(part.block, look), look.holdsWater()};
            if (const std::optional<Block> upper = withProperty(part.block, "half", "upper"))
                topping = {withProperty(part.block, "half", "lower").value_or(part.block), upper, topping.needsSoil,
                           topping.needsWater};
        }
    }

    void coat(Sites& sites, const Weigher& where) const override
    {
        forEachCovered(sites, where, [](std::size_t, Block, float) {});
    }

    void apply(Finishing& finishing, const Weigher& where,
               const std::function<std::vector<Area>(const Area&)>& /*taken*/) const override
    {
        TileEditor& tile = finishing.tile;
        if (tile.request().surfaceOnly && !showsFromAfar_)
            return;
        forEachCovered(finishing.columns, where, [&](std::size_t at, Block top, float pattern) {
            const auto pillar = static_cast<int>(at);
            const std::optional<int> ground = tile.surface(pillar).ground;
            if (!ground || top.isAir())
                return;
            if (const auto topping = toppings_.find(top); topping != toppings_.end())
                addTopping(tile, pillar, *ground, topping->second);
            else // The depth counts from the foot of a cliff, so that its face is covered too.
                replaceGround(tile, pillar,
                              {std::min<int>(*ground, finishing.columns.lowestGrounds()[at] + 1) - depth_ + 1, *ground},
                              top, pattern);
        });
    }

private:
    /// Describes a block that stands on the ground, instead of replacing it.
    struct Topping {
        Block lower;
        std::optional<Block> upper;
        bool needsSoil, needsWater;
    };

    /// Returns, for each site, how far the strata are bent there, or else the share that picks its patch's block.
    std::vector<float> patternsAt(const Sites& sites) const
    {
        const double size = options_->number("patches");
        if (period_ > 0)
            return layerNoise(sites.places().x, sites.places().z, 160, seed_);
        std::vector<float> shares(sites.size());
        if (size == 0 || mix_.parts().size() == 1)
            return shares;
        Places places = sites.places();
        const TerraneNoise bends{TERRANE_NOISE_GRADIENT, TERRANE_FRACTAL_SUM, seed_, 2, 0.7 * size, 2, 0.5f};
        const TerraneNoise cells{TERRANE_NOISE_CELL_VALUE, TERRANE_FRACTAL_SUM, seed_, 1, size, 2, 0.5f};
        noiseTable().warp2(&bends, static_cast<float>(0.6 * size), places.size(), places.x.data(), places.z.data());
        noiseTable().sample2(&cells, places.size(), places.x.data(), places.z.data(), shares.data());
        for (float& share : shares)
            share = 0.5f + 0.5f * share;
        return shares;
    }

    Block blockAt(glm::ivec3 voxel, float pattern) const
    {
        if (period_ > 0)
            return mix_.atShare(glm::fract((voxel.y + 0.5 + 2.0 * pattern) / period_));
        return mix_.atShare(hasPatches_ ? pattern : sdk::Random(seed_, voxel.x, voxel.z, voxel.y).unit());
    }

    /// From afar, a fine mix would be speckle. Returns the block that stands for it, if one makes up most of it.
    std::optional<Block> plainBlockAt(int step) const
    {
        const Mix::Part& commonest = *std::ranges::max_element(mix_.parts(), {}, &Mix::Part::weight);
        double all = 0;
        for (const Mix::Part& part : mix_.parts())
            all += part.weight;
        const bool isFine = step >= 4 && period_ == 0 && options_->number("patches") < step;
        return isFine && toppings_.empty() && commonest.weight >= 0.6 * all ? std::optional(commonest.block)
                                                                            : std::nullopt;
    }

    /// Calls `visit(site, top, pattern)`, and gives each spot its new top block.
    void forEachCovered(Sites& sites, const Weigher& where, const auto& visit) const
    {
        const std::vector<float> weights = where(sites);
        if (std::ranges::all_of(weights, [](float weight) { return weight <= 0; }))
            return;
        const std::vector<bool> chosen = sites.chosenBy(weights);
        const std::optional<Block> plain = plainBlockAt(sites.step());
        const std::vector<float> patterns = plain ? std::vector<float>(sites.size()) : patternsAt(sites);
        const float share = options_->share("strength");
        std::vector<Spot>& spots = sites.spots();
        for (std::size_t at = 0; at < spots.size(); ++at) {
            const glm::ivec2 place = sites.places()[at];
            if (!chosen[at] || !spots[at].hasGround() || spots[at].isBuilt ||
                (share < 1 && !sdk::Random(seed_ + 1, place.x, place.y).chance(share)))
                continue;
            const Block top = plain ? *plain : blockAt({place.x, spots[at].ground, place.y}, patterns[at]);
            if (!toppings_.contains(top))
                spots[at].top = top;
            visit(at, top, patterns[at]);
        }
    }

    /// Caves stay open, and the bottom of the world keeps its block.
    void replaceGround(TileEditor& tile, int pillar, HeightRange range, Block top, float pattern) const
    {
        const glm::ivec2 place = tile.placeOf(pillar);
        const bool isFar = tile.request().step > 1;
        const bool isPlain = mix_.parts().size() == 1 || (period_ == 0 && (hasPatches_ || isFar));
        const int lowest = std::min(std::max(range.min, tile.height().min + 1), range.max);
        for (int y = range.max; y >= lowest; y = isPlain ? lowest - 1 : y - 1) {
            const Block block = y == range.max ? top : blockAt({place.x, y, place.y}, pattern);
            if (toppings_.contains(block))
                continue;
            if (y == range.max && (!isPlain || y == lowest))
                tile.fill(pillar, y, y, block);
            else
                tile.replace(pillar, isPlain ? lowest : y, y, block, [&](Block old) { return tile.isSolid(old); });
        }
        if (!isFar && tile.lookOf(tile.at(pillar, range.max + 1)).form == Form::Plant && !tile.surface(pillar).water &&
            !isSoil(top))
            tile.replace(pillar, range.max + 1, range.max + 2, Block(),
                         [&](Block old) { return tile.lookOf(old).form == Form::Plant; });
    }

    static void addTopping(TileEditor& tile, int pillar, int ground, const Topping& topping)
    {
        static const Block snowBlock = blockNamed("snow_block");
        static const Block snowyGrass = blockNamed("grass_block[snowy=true]");
        if (isSheet(tile.at(pillar, ground)))
            tile.surface(pillar).ground = --ground;
        const int top = ground + (topping.upper ? 2 : 1);
        if (tile.surface(pillar).water.has_value() != topping.needsWater ||
            (topping.needsWater && tile.surface(pillar).water < top))
            return;
        const bool isSnow = topping.lower.name() == "minecraft:snow";
        if (tile.request().surfaceOnly) {
            // The far view leaves out small blocks.
            if (isSnow)
                tile.fill(pillar, ground, ground, snowBlock);
            return;
        }
        const auto isFree = [&](int y) {
            const BlockLook& look = tile.lookOf(tile.at(pillar, y));
            return look.form == Form::Empty || look.form == Form::Water || look.form == Form::Plant || look.isSmall ||
                   isSheet(tile.at(pillar, y));
        };
        if (!isFree(ground + 1) || !isFree(top) || top > tile.height().max ||
            (topping.needsSoil && !isSoil(tile.at(pillar, ground))))
            return;
        if (!topping.needsWater) // The upper half of a plant that is replaced must go too.
            tile.replace(pillar, ground + 2, ground + 2, Block(),
                         [&](Block old) { return tile.lookOf(old).form == Form::Plant; });
        tile.fill(pillar, ground + 1, ground + 1, topping.lower);
        tile.fill(pillar, top, top, topping.upper.value_or(topping.lower));
        if (isSnow && tile.at(pillar, ground).name() == snowyGrass.name())
            tile.fill(pillar, ground, ground, snowyGrass);
    }

    std::shared_ptr<const Options> options_;
    const Mix& mix_;
    std::uint32_t seed_;
    int depth_;
    /// The strata repeat after this many metres.
    double period_;
    bool hasPatches_ = options_->number("patches") > 0;
    bool showsFromAfar_ = false;
    boost::unordered_flat_map<Block, Topping> toppings_;
};

std::shared_ptr<const Finish> makeCover(std::shared_ptr<const Options> options, LayerId layer)
{
    return std::make_shared<const Cover>(std::move(options), layer);
}

} // namespace

constexpr LayerKind coverLayers{.id = "cover",
                                .adjective = "cover",
                                .contents = "blocks that cover the ground",
                                .defaultName = "Cover",
                                .icon = "cover",
                                .addHelp = "Rock, soil, snow or plants wherever a mask holds",
                                .settings = coverSettings,
                                .makeFinish = makeCover};

} // namespace terrane
