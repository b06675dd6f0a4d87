#include "datapack/features/reading/reader.hpp"

namespace terrane::worldgen::features {
namespace {

Grow readSimpleBlock(Reader& reader, const Json& json)
{
    return [provider = reader.states(json["to_place"])](Site& site, Random& random, Pos at) {
        const BlockId block = provider(site, random, at);
        if (!site.supports(block, at))
            return false;
        const Traits& traits = site.traits;
        if (!traits.is(block, trait::lowerHalf | trait::upperHalf) || traits[block].support == Support::None) {
            site.set(at, block);
            return true;
        }
        const BlockId lower = traits.is(block, trait::lowerHalf) ? block : traits[block].otherHalf;
        const bool livesInWater = traits.is(traits[block].dry, trait::water);
        if (livesInWater ? !site.isWater(at.above()) : !site.isAir(at.above()))
            return false;
        site.setSoaked(at, lower);
        site.setSoaked(at.above(), traits[lower].otherHalf);
        return true;
    };
}

class BlockColumn {
public:
    BlockColumn(Reader& reader, const Json& json)
        : way_(ways[wayOf(json["direction"])]),
          isAllowed_(reader.predicate(json["allowed_placement"])),
          keepsTip_(json["prioritize_tip"].flag())
    {
        int longest = 0;
        for (const Json& layer : json["layers"].list()) {
            layers_.push_back({intsOf(layer["height"], 0, 4096), reader.states(layer["provider"])});
            longest = std::max(longest, layers_.back().length.max);
        }
        if (layers_.size() > maxLayers)
            json["layers"].fail("it has more than the limit of {} layers", maxLayers);
        reader.current().outline.climbs |= way_ == up && longest > 16;
    }

    bool place(Site& site, Random& random, Pos at) const
    {
        std::array<int, maxLayers> lengths; // NOLINT(*-member-init): Only those that are set are read.
        int total = 0;
        for (std::size_t layer = 0; layer < layers_.size(); ++layer)
            total += lengths[layer] = layers_[layer].length(random);
        // As in the game, it is the block after each one that must be allowed.
        int room = 0;
        while (room < total && isAllowed_(site, at + way_ * (room + 1)))
            ++room;
        for (int layer = 0, skipped = keepsTip_ ? total - room : 0; std::cmp_less(layer, layers_.size()); ++layer) {
            const int cut = std::min(skipped, lengths[layer]);
            skipped -= cut;
            for (int n = cut; n < lengths[layer] && room > 0; ++n, --room, at += way_)
                layers_[layer].block.place(site, random, at);
        }
        return total > 0;
    }

private:
    static constexpr std::size_t maxLayers = 256;

    struct Layer {
        IntProvider length;
        StateProvider block;
    };

    Pos way_;
    Predicate isAllowed_;
    bool keepsTip_;
    std::vector<Layer> layers_;
};

Grow readBamboo(Reader& reader, const Json& json)
{
    const auto stalk = [&](std::string_view rest) { return reader.block(std::format("bamboo[age=1,{}]", rest)); };
    return [fromTop = std::array{stalk("leaves=large,stage=1"), stalk("leaves=large"), stalk("leaves=small"),
                                 stalk("leaves=none")},
            podzol = reader.block("podzol"),
            chance = chanceOf(json, "probability")](Site& site, Random& random, Pos foot) {
        if (!site.isAir(foot) || !site.supports(fromTop[3], foot))
            return false;
        const int radius = happens(random, chance) ? random.below(4) + 1 : -1;
        for (const Pos offset : Box::square(radius))
            if (const Pos at = (foot + offset).atY(site.height(Heightmap::Top, foot + offset) - 1);
                offset.squared() <= radius * radius && site.is(at, trait::soil))
                site.set(at, podzol);
        int top = 0;
        for (const int wanted = random.below(12) + 5; top < wanted && site.isAir(foot.above(top + 1));)
            ++top;
        for (int y = 0; y <= top; ++y)
            site.set(foot.above(y), fromTop[top < 3 ? 3 : std::min(top - y, 3)]);
        return true;
    };
}

Grow readVines(Reader& reader, const Json& /*json*/)
{
    std::array<BlockId, 5> vines{};
    for (int way = 0; way < 5; ++way)
        vines[way] = reader.with(reader.block("vine"), wayNames[way], "true");
    return [vines](Site& site, Random&, Pos at) {
        if (!site.isAir(at))
            return false;
        for (const int way : {4, 0, 2, 3, 1})
            if (site.is(at + ways[way], trait::sturdy | trait::leaves)) {
                site.set(at, vines[way]);
                return true;
            }
        return false;
    };
}

Grow readPile(Reader& reader, const Json& json)
{
    return [block = reader.states(json["state_provider"])](Site& site, Random& random, Pos middle) {
        const Pos reach = anyBetween(random, {2, 0, 2}, {3, 0, 3});
        for (const Pos offset : Box(-reach, reach.above())) {
            const float outward = random.single() * 10;
            const bool isInPile = static_cast<float>(offset.atY(0).squared()) <= outward - random.single() * 6;
            if (const Pos at = middle + offset;
                (isInPile || happens(random, 0.031f)) && site.isAir(at) && site.is(at.below(), trait::sturdy))
                block.place(site, random, at);
        }
        return true;
    };
}

/// Covers a floor or a ceiling with other ground, and plants something on it.
template <bool IsFlooded>
class VegetationPatch {
public:
    VegetationPatch(Reader& reader, const Json& json)
        : replaceable_(reader.blocks.readSet(json["replaceable"])),
          ground_(reader.states(json["ground_state"])),
          plant_(reader.placed(json["vegetation_feature"])),
          inward_(json["surface"].choice({"floor", "ceiling"}) == 0 ? down : up),
          depth_(intsOf(json["depth"], 1, 128)),
          radius_(intsOf(json["xz_radius"], -1, 64)),
          range_(json["vertical_range"].integer(1, 256)),
          deeperChance_(chanceOf(json, "extra_bottom_block_chance")),
          edgeChance_(chanceOf(json, "extra_edge_column_chance")),
          plantChance_(chanceOf(json, "vegetation_chance"))
    {
    }

    bool place(Site& site, Random& random, Pos middle) const
    {
        const Pos reach{radius_(random) + 1, 0, radius_(random) + 1};
        std::vector<Pos> covered;
        covered.reserve(256);
        for (const Pos offset : Box::within(reach)) {
            const int edges = (std::abs(offset.x) == reach.x ? 1 : 0) + (std::abs(offset.z) == reach.z ? 1 : 0);
            if (edges == 2 || (edges == 1 && !happens(random, edgeChance_)))
                continue;
            if (const std::optional<Pos> surface = findSurface(site, middle + offset);
                surface && cover(site, random, *surface))
                covered.push_back(*surface);
        }
        if (IsFlooded)
            flood(site, covered);
        for (const Pos surface : covered)
            if (happens(random, plantChance_) && plant_(site, random, IsFlooded ? surface : surface - inward_) &&
                IsFlooded)
                site.set(surface, site.traits[site.get(surface)].wet);
        return !covered.empty();
    }

private:
    std::optional<Pos> findSurface(Site& site, Pos at) const
    {
        for (int n = 0; n < range_ && site.isAir(at); ++n)
            at += inward_;
        for (int n = 0; n < range_ && !site.isAir(at); ++n)
            at += -inward_;
        return site.isAir(at) && site.is(at + inward_, trait::sturdy) ? std::optional(at + inward_) : std::nullopt;
    }

    bool cover(Site& site, Random& random, Pos at) const
    {
        int depth = depth_(random);
        depth += happens(random, deeperChance_) ? 1 : 0;
        for (int n = 0; n < depth; ++n, at += inward_) {
            const BlockId block = ground_(site, random, at);
            if (site.holds(at, block))
                return true;
            if (!replaceable_.contains(site.get(at)))
                return n > 0;
            site.set(at, block);
        }
        return true;
    }

    /// Keeps only the places that can hold water.
    static void flood(Site& site, std::vector<Pos>& places)
    {
        std::erase_if(places, [&](Pos at) {
            return std::ranges::any_of(ways, [&](Pos way) { return way != up && !site.is(at + way, trait::sturdy); });
        });
        for (const Pos at : places)
            site.set(at, site.traits.water);
    }

    const BlockSet& replaceable_;
    StateProvider ground_;
    const PlacedFeature& plant_;
    Pos inward_;
    IntProvider depth_, radius_;
    int range_;
    float deeperChance_, edgeChance_, plantChance_;
};

} // namespace

FeatureKinds plantKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({
        {"simple_block", readSimpleBlock},
        {"block_column", readAs<BlockColumn>},
        {"bamboo", readBamboo},
        {"vines", readVines},
        {"block_pile", readPile},
        {"vegetation_patch", readAs<VegetationPatch<false>>},
        {"waterlogged_vegetation_patch", readAs<VegetationPatch<true>>},
    });
    return kinds;
}

} // namespace terrane::worldgen::features
