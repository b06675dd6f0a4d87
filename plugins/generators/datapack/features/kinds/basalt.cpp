// These make the Nether's basalt deltas and pillars, and from 26.3 on the same shapes of any block.
#include "datapack/features/reading/reader.hpp"

namespace terrane::worldgen::features {
namespace {

/// Calls `use` for the level places that lie within a reach, and no more steps away than its longer side.
void forEachInDiamond(Pos reach, const auto& use)
{
    for (const Pos offset : Box::within(reach.atY(0)))
        if (const int left = std::max({reach.x, reach.y, reach.z}) - offset.steps(); left >= 0)
            use(offset, std::min(left, reach.y));
}

Grow readReplaceBlobs(Reader& reader, const Json& json)
{
    return [target = reader.blocks.read(json["target"]), block = reader.blocks.read(json["state"]),
            radius = intsOf(json["radius"], 0, 12)](Site& site, Random& random, Pos middle) {
        middle.y = std::min(middle.y, site.maxY());
        while (middle.y > site.minY() + 1 && !site.holds(middle, target))
            --middle.y;
        if (middle.y <= site.minY() + 1)
            return false;
        forEachInDiamond({radius(random), radius(random), radius(random)}, [&](Pos offset, int half) {
            site.replace(middle.below(half) + offset, middle.y + half, target, block);
        });
        return true;
    };
}

Grow readDelta(Reader& reader, const Json& json)
{
    return [contents = reader.blocks.read(json["contents"]), rim = reader.blocks.read(json["rim"]),
            size = intsOf(json["size"], 0, 16),
            rimSize = intsOf(json["rim_size"], 0, 16)](Site& site, Random& random, Pos middle) {
        const auto canHold = [&](Pos at) {
            return !site.holds(at, contents) && !site.is(at, trait::fixed) &&
                   std::ranges::all_of(ways, [&](Pos way) { return site.isAir(at + way) == (way == up); });
        };
        const Pos shift = happens(random, 0.9f) ? Pos{rimSize(random), 0, rimSize(random)} : Pos{};
        forEachInDiamond({size(random), 0, size(random)}, [&](Pos offset, int /*half*/) {
            if (!canHold(middle + offset))
                return;
            if (shift.x != 0 && shift.z != 0)
                site.set(middle + offset, rim);
            if (canHold(middle + offset + shift))
                site.set(middle + offset + shift, contents);
        });
        return true;
    };
}

/// A cluster of stepped columns, as in basalt deltas.
class Columns {
public:
    Columns(Reader& reader, const Json& json)
        : block_(json.has("block") ? reader.states(json["block"]) : StateProvider{{reader.block("basalt")}}),
          canReplace_([sea = reader.levels.seaLevel](Site& site, Pos at) {
              return site.isAir(at) || (at.y <= sea && site.is(at, trait::lava));
          }),
          passes_(reader.predicateOr(json, "continue_through", reader.setOf("", "basalt"))),
          badFloor_(json.has("cannot_place_on") ? reader.blocks.readSet(json["cannot_place_on"])
                                                : reader.setOf("", "lava bedrock magma_block soul_sand")),
          height_(intsOf(json["height"], 1, 64)),
          width_(intsOf(json.either("reach", "column_reach"), 0, 16))
    {
        if (json.has("can_replace"))
            canReplace_ = reader.predicate(json["can_replace"]);
        if (json.has("column_count"))
            cluster_ = {intsOf(json["cluster_reach"], 0, 64), intsOf(json["column_count"], 0, 256)};
    }

    bool place(Site& site, Random& random, Pos middle) const
    {
        if (!canStand(site, middle))
            return false;
        const int height = height_(random);
        std::array size = oneIn(random, 10) ? std::array{8, 15} : std::array{5, 50};
        if (!cluster_.empty())
            size = {cluster_[0](random), cluster_[1](random)};
        const int reach = std::min(height, size[0]);
        for (int n = 0; n < size[1]; ++n)
            if (const Pos offset = anyBetween(random, {-reach, 0, -reach}, {reach, 0, reach}); offset.steps() <= height)
                for (const Pos step : Box::square(width_(random)))
                    addColumn(site, random, middle + offset + step, step.steps(),
                              height - offset.steps() - step.steps() / 2);
        return true;
    }

private:
    bool canStand(Site& site, Pos at) const
    {
        return canReplace_(site, at) && !site.isAir(at.below()) && !badFloor_.contains(site.get(at.below()));
    }

    /// Looks at up to `tries` places for the floor.
    void addColumn(Site& site, Random& random, Pos at, int tries, int height) const
    {
        const bool isInOpen = canReplace_(site, at);
        for (; tries > 0 && !(isInOpen ? canStand(site, at) : site.isAir(at)); --tries, at.y += isInOpen ? -1 : 1)
            if (!isInOpen && badFloor_.contains(site.get(at)))
                return;
        for (; tries > 0 && height >= 0; --height, ++at.y) {
            if (canReplace_(site, at))
                block_.place(site, random, at);
            else if (!passes_(site, at))
                return;
        }
    }

    StateProvider block_;
    Predicate canReplace_, passes_;
    const BlockSet& badFloor_;
    IntProvider height_, width_;
    /// Holds the reach and the count, in the releases that give them.
    std::vector<IntProvider> cluster_;
};

/// Returns the last place of a pillar, which is the one before its start if it has no room.
Pos addPillar(Site& site, Random& random, Pos at, Pos way, const StateProvider& block, const Predicate& canReplace,
              float goesOn)
{
    for (; site.contains(at) && at.y >= site.minY() && at.y <= site.maxY() && canReplace(site, at) &&
           happens(random, goesOn);
         at += way)
        block.place(site, random, at);
    return at - way;
}

/// Drops blocks on a square, most of them near its axes.
void addPatchySquare(Site& site, Random& random, Pos middle, int size, int maxDrop, const StateProvider& block,
                     const Predicate& passes)
{
    for (const Pos offset : Box::square(size)) {
        if (random.below(size * size + 1) < std::abs(offset.x * offset.z))
            continue;
        Pos at = middle + offset;
        for (int n = 0; n < maxDrop && passes(site, at.below()); ++n)
            --at.y;
        if (!passes(site, at.below()))
            block.place(site, random, at);
    }
}

Grow readBasaltPillar(Reader& reader, const Json& /*json*/)
{
    return [basalt = StateProvider{{reader.block("basalt")}},
            isAir = Predicate([](Site& site, Pos at) { return site.isAir(at); })](Site& site, Random& random, Pos top) {
        if (!site.isAir(top) || site.isAir(top.above()))
            return false;
        const Pos foot = addPillar(site, random, top, down, basalt, isAir, 1);
        for (const Pos way : sides) {
            addPillar(site, random, top + way, down, basalt, isAir, 0.9f);
            if (random.flag())
                basalt.place(site, random, foot + way);
        }
        addPatchySquare(site, random, foot.below(), 3, 3, basalt, isAir);
        return true;
    };
}

Grow readPillar(Reader& reader, const Json& json)
{
    const Pos way = ways[wayOf(json["direction"])];
    reader.current().outline.climbs |= way == up;
    return [way, block = reader.states(json["block"]), canReplace = reader.predicate(json["can_replace"]),
            goesOn = chanceOf(json, "chance_to_continue", 1),
            cap = json.has("cap_feature") ? &reader.placed(json["cap_feature"]) : nullptr](Site& site, Random& random,
                                                                                           Pos at) {
        const Pos end = addPillar(site, random, at, way, block, canReplace, goesOn);
        if (cap != nullptr)
            (*cap)(site, random, end);
        return true;
    };
}

Grow readPatchySquare(Reader& reader, const Json& json)
{
    return [block = reader.states(json["block"]), passes = reader.predicate(json["project_through"]),
            size = intsOf(json["size"], 0, 16),
            maxDrop = json["max_projection_height"].integer(0, 4096)](Site& site, Random& random, Pos at) {
        addPatchySquare(site, random, at, size(random), maxDrop, block, passes);
        return true;
    };
}

} // namespace

FeatureKinds basaltKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({
        {"netherrack_replace_blobs", readReplaceBlobs},
        {"delta_feature", readDelta},
        {"basalt_columns", readAs<Columns>},
        {"stepped_column_cluster", readAs<Columns>},
        {"basalt_pillar", readBasaltPillar},
        {"single_block_pillar", readPillar},
        {"projected_random_patchy_square", readPatchySquare},
    });
    return kinds;
}

} // namespace terrane::worldgen::features
