// From 26.3 on, most of these are put together from a few general features.
#include "datapack/features/reading/reader.hpp"

namespace terrane::worldgen::features {
namespace {

/// Starts with one block, and adds others at random places that touch exactly one block of some kinds.
struct NeighbourSpread {
    StateProvider block;
    const BlockSet* neighbours;
    int tries;
    std::function<Pos(Random&)> offset;
    Predicate canReplace = [](Site& site, Pos at) { return site.isAir(at); };

    bool operator()(Site& site, Random& random, Pos start) const
    {
        block.place(site, random, start);
        for (int n = 0; n < tries; ++n)
            if (const Pos at = start + offset(random);
                canReplace(site, at) &&
                std::ranges::count_if(ways, [&](Pos way) { return neighbours->contains(site.get(at + way)); }) == 1)
                block.place(site, random, at);
        return true;
    }
};

Grow readNeighbourSpread(Reader& reader, const Json& json)
{
    return NeighbourSpread{reader.states(json["block"]), &reader.blocks.readSet(json["accepted_neighbors"]),
                           json["attempts"].integer(0, 16 * Reader::maxCount),
                           [across = intsOf(json["xz_offset"], -64, 64), y = intsOf(json["y_offset"], -64, 64)](
                               Random& random) { return Pos{across(random), y(random), across(random)}; },
                           reader.predicate(json["can_replace"])};
}

Grow readGlowstone(Reader& reader, const Json& /*json*/)
{
    const NeighbourSpread spread{
        {{reader.block("glowstone")}}, &reader.setOf("", "glowstone"), 1500, [](Random& random) {
            return Pos{wobble(random, 7), -random.below(12), wobble(random, 7)};
        }};
    return [spread, &ceiling = reader.setOf("", "netherrack basalt blackstone")](Site& site, Random& random, Pos at) {
        return site.isAir(at) && ceiling.contains(site.get(at.above())) && spread(site, random, at);
    };
}

/// Weeping or twisting vines.
struct NetherVine {
    BlockId stem, tip;
    Pos way;
    const BlockSet* holders;

    bool canStart(Site& site, Pos at) const { return site.isAir(at) && holders->contains(site.get(at - way)); }

    void grow(Site& site, Random& random, Pos at, int usualLength, int extra) const
    {
        int left = random.between(1, usualLength);
        left *= oneIn(random, 6) ? 2 : 1;
        for (left = (oneIn(random, 5) ? 1 : left) + extra; left > 0 && site.isAir(at); --left, at += way)
            site.set(at, left == 1 || !site.isAir(at + way) ? tip : stem);
    }
};

Grow readWeepingVines(Reader& reader, const Json& /*json*/)
{
    const NetherVine vine{reader.block("weeping_vines_plant"), reader.block("weeping_vines[age=21]"), down,
                          &reader.setOf("", "netherrack nether_wart_block")};
    const NeighbourSpread wart{{{reader.block("nether_wart_block")}}, vine.holders, 200, [](Random& random) {
                                   const int rise = random.below(2);
                                   return Pos{wobble(random, 5), rise - random.below(5), wobble(random, 5)};
                               }};
    return [vine, wart](Site& site, Random& random, Pos middle) {
        if (!vine.canStart(site, middle))
            return false;
        wart(site, random, middle);
        for (int n = 0; n < 100; ++n) {
            const int rise = random.below(2);
            if (const Pos at = middle + Pos{wobble(random, 7), rise - random.below(7), wobble(random, 7)};
                vine.canStart(site, at))
                vine.grow(site, random, at, 8, 1);
        }
        return true;
    };
}

Grow readTwistingVines(Reader& reader, const Json& json)
{
    const int width = json["spread_width"].integer(1, 256);
    return [vine = NetherVine{reader.block("twisting_vines_plant"), reader.block("twisting_vines[age=21]"), up,
                              &reader.setOf("", "netherrack warped_nylium warped_wart_block")},
            reach = Pos{width, json["spread_height"].integer(1, 256), width},
            length = json["max_height"].integer(1, 256)](Site& site, Random& random, Pos middle) {
        if (!vine.canStart(site, middle))
            return false;
        for (int n = 0; n < reach.x * reach.z; ++n) {
            Pos at = middle + anyBetween(random, -reach, reach);
            while (at.y > site.minY() && site.isAir(at.below()))
                --at.y;
            if (vine.canStart(site, at))
                vine.grow(site, random, at, length, 0);
        }
        return true;
    };
}

Grow readForestFloor(Reader& reader, const Json& json)
{
    const int width = json["spread_width"].integer(1, 256);
    return [plant = reader.states(json["state_provider"]), &nylium = reader.setOf("nylium"), tries = width * width,
            reach = Pos{width - 1, json["spread_height"].integer(1, 256) - 1, width - 1}](Site& site, Random& random,
                                                                                          Pos middle) {
        if (!nylium.contains(site.get(middle.below())))
            return false;
        for (int n = 0; n < tries; ++n)
            if (const Pos at = middle + wobble(random, reach); site.isAir(at))
                if (const BlockId block = plant(site, random, at); site.supports(block, at))
                    site.set(at, block);
        return true;
    };
}

} // namespace

FeatureKinds netherKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({
        {"glowstone_blob", readGlowstone},
        {"weeping_vines", readWeepingVines},
        {"twisting_vines", readTwistingVines},
        {"nether_forest_vegetation", readForestFloor},
        {"random_neighbor_spread", readNeighbourSpread},
    });
    return kinds;
}

} // namespace terrane::worldgen::features
