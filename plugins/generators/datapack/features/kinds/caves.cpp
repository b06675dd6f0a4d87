#include "datapack/features/reading/reader.hpp"

namespace terrane::worldgen::features {
namespace {

/// Returns a block's states that lie on one face, in the order of `ways`.
std::array<BlockId, 6> onEachFace(Reader& reader, BlockId block)
{
    std::array<BlockId, 6> states{};
    for (int way = 0; way < 6; ++way)
        states[way] = reader.with(block, wayNames[way], "true");
    return states;
}

/// Glow lichen, and whatever else lies on the face of a block.
class FaceGrowth {
public:
    FaceGrowth(Reader& reader, const Json& json)
        : states_(
              onEachFace(reader, json.has("block") ? reader.blocks.read(json["block"]) : reader.block("glow_lichen"))),
          rock_(reader.blocks.readSet(json["can_be_placed_on"])),
          spreadChance_(chanceOf(json, "chance_of_spreading", 0.5f))
    {
        for (int way = 0; way < 6; ++way)
            if (constexpr std::array keys{"can_place_on_wall", "can_place_on_ceiling", "can_place_on_floor"};
                json.flagOr(keys[std::max(way - 3, 0)], false))
                faces_.push_back(way);
    }

    bool place(Site& site, Random& random, Pos at) const
    {
        if (!site.isAirOrWater(at))
            return false;
        // Whatever its search range, the game looks only at the neighbours.
        return attach(site, random, at) || std::ranges::any_of(faces_, [&](int way) {
                   return site.isAirOrWater(at + ways[way]) && attach(site, random, at + ways[way]);
               });
    }

private:
    bool attach(Site& site, Random& random, Pos at) const
    {
        const std::size_t first = faces_.empty() ? 0 : static_cast<std::size_t>(random.below(60));
        for (std::size_t n = 0; n < faces_.size(); ++n)
            if (const int face = faces_[(first + n) % faces_.size()]; rock_.contains(site.get(at + ways[face]))) {
                site.setSoaked(at, states_[face]);
                if (happens(random, spreadChance_))
                    spread(site, random, at, face);
                return true;
            }
        return false;
    }

    void spread(Site& site, Random& random, Pos from, int face) const
    {
        const auto add = [&](Pos at, int way) {
            if (!site.isAirOrWater(at) || !site.is(at + ways[way], trait::sturdy))
                return false;
            site.setSoaked(at, states_[way]);
            return true;
        };
        // In the game, growth toward a wall adds a second face to the same block.
        for (const int way : shuffled(std::array{0, 1, 2, 3, 4, 5}, random))
            if (const Pos next = from + ways[way];
                way != face && way != oppositeWay(face) &&
                (site.is(next, trait::sturdy) || add(next, face) || add(next + ways[face], oppositeWay(way))))
                return;
    }

    std::array<BlockId, 6> states_;
    const BlockSet& rock_;
    float spreadChance_;
    std::vector<int> faces_;
};

/// Grows a feature on the ground above a cave, with roots all the way down to it.
class RootSystem {
public:
    RootSystem(Reader& reader, const Json& json)
        : tree_(reader.placed(json["feature"])),
          isAllowed_(reader.predicate(json["allowed_tree_position"])),
          replaceable_(reader.blocks.readSet(json["root_replaceable"])),
          root_(reader.states(json["root_state_provider"])),
          hanging_(reader.states(json["hanging_root_state_provider"])),
          room_(json["required_vertical_space_for_tree"].integer(1, 64)),
          maxWater_(json["allowed_vertical_water_for_tree"].integer(1, 64)),
          maxHeight_(json["root_column_max_height"].integer(1, 4096)),
          rootRadius_(json["root_radius"].integer(1, 64) - 1),
          rootTries_(json["root_placement_attempts"].integer(1, 256)),
          hangingRadius_(json["hanging_root_radius"].integer(1, 64) - 1),
          hangingSpan_(json["hanging_roots_vertical_span"].integer(0, 16) - 1),
          hangingTries_(json["hanging_root_placement_attempts"].integer(1, 256))
    {
        // The far view knows of no caves.
        reader.current().outline = {.climbs = true, .depth = reader.current().outline.depth};
    }

    bool place(Site& site, Random& random, Pos cave) const
    {
        if (!site.isAir(cave) || !tree_.feature->grow)
            return false;
        const int topY = std::min(cave.y + maxHeight_, site.height(Heightmap::Top, cave));
        for (Pos foot = cave.above(); foot.y <= topY; ++foot.y) {
            if (!isAllowed_(site, foot) || !hasRoom(site, foot))
                continue;
            if (!site.is(foot.below(), trait::solid))
                break;
            if (tree_(site, random, foot)) {
                addRoots(site, random, cave, foot.y - 1);
                break;
            }
        }
        return true;
    }

private:
    bool hasRoom(Site& site, Pos foot) const
    {
        for (int y = 1; y <= room_; ++y)
            if (!site.isAir(foot.above(y)) && (y >= maxWater_ || !site.is(foot.above(y), trait::water)))
                return false;
        return true;
    }

    void addRoots(Site& site, Random& random, Pos cave, int endY) const
    {
        for (int y = cave.y; y < endY; ++y)
            for (int n = 0; n < rootTries_; ++n)
                if (const Pos at = cave.atY(y) + wobble(random, {rootRadius_, 0, rootRadius_});
                    replaceable_.contains(site.get(at)))
                    root_.place(site, random, at);
        for (int n = 0; n < hangingTries_; ++n)
            if (const Pos at = cave + wobble(random, {hangingRadius_, hangingSpan_, hangingRadius_});
                site.isAir(at) && site.is(at.above(), trait::sturdy))
                hanging_.place(site, random, at);
    }

    const PlacedFeature& tree_;
    Predicate isAllowed_;
    const BlockSet& replaceable_;
    StateProvider root_, hanging_;
    int room_, maxWater_, maxHeight_, rootRadius_, rootTries_, hangingRadius_, hangingSpan_, hangingTries_;
};

/// The game sends charges wandering over a cave's walls, each of which turns a block to sculk for a unit of itself.
/// This grows a ragged patch of about the same size.
class SculkPatch {
public:
    SculkPatch(Reader& reader, const Json& json)
        : replaceable_(reader.setOf("sculk_replaceable_world_gen")),
          sculk_(reader.block("sculk")),
          catalyst_(reader.block("sculk_catalyst")),
          sensor_(reader.block("sculk_sensor")),
          shrieker_(reader.block("sculk_shrieker[can_summon=true]")),
          veins_(onEachFace(reader, reader.block("sculk_vein"))),
          catalystChance_(chanceOf(json, "catalyst_chance", 0)),
          charge_(json["charge_count"].integer(1, 32) * json["spread_rounds"].integer(0, 8) *
                  std::min(json["amount_per_charge"].integer(1, 500), json["spread_attempts"].integer(1, 64)) / 2)
    {
        if (json.has("extra_rare_growths"))
            shriekers_ = intsOf(json["extra_rare_growths"], 0, 256);
    }

    bool place(Site& site, Random& random, Pos middle) const
    {
        if (!isOpen(site, middle) ||
            std::ranges::none_of(ways, [&](Pos way) { return site.is(middle + way, trait::sturdy); }))
            return false;
        std::vector<Pos> front{middle};
        for (int charge = charge_; charge > 0 && !front.empty();) {
            std::swap(front[random.below(static_cast<int>(front.size()))], front.back());
            const Pos at = front.back();
            front.pop_back();
            charge -= infect(site, random, at, middle, front);
        }
        for (const Pos at : front)
            for (int way = 0; way < 6 && site.isAirOrWater(at); ++way)
                if (replaceable_.contains(site.get(at + ways[way])))
                    site.setSoaked(at, veins_[way]);
        if (happens(random, catalystChance_) && site.is(middle.below(), trait::sturdy))
            site.set(middle, catalyst_);
        for (int left = shriekers_(random); left > 0; --left)
            if (const Pos at = middle + anyBetween(random, {-2, 0, -2}, {2, 0, 2});
                site.isAir(at) && site.is(at.below(), trait::sturdy))
                site.set(at, shrieker_);
        return true;
    }

private:
    bool isOpen(Site& site, Pos at) const { return site.isAirOrWater(at) || site.holds(at, veins_[0]); }

    /// Turns the walls of an open place to sculk, and returns how many there were.
    int infect(Site& site, Random& random, Pos at, Pos middle, std::vector<Pos>& front) const
    {
        constexpr int maxRadius = 12;
        int count = 0;
        for (const Pos way : ways) {
            // The tag may hold sculk itself, and some layers cannot be written.
            if (site.get(at + way) == sculk_ || !replaceable_.contains(site.get(at + way)))
                continue;
            site.set(at + way, sculk_);
            ++count;
        }
        if (count == 0)
            return 0;
        if (site.get(at.below()) == sculk_ && oneIn(random, 40))
            site.setSoaked(at, oneIn(random, 11) ? shrieker_ : sensor_);
        else if (site.holds(at, veins_[0]))
            site.set(at, site.is(at, trait::water) ? site.traits.water : air);
        for (const Pos step : Box::within({1, 1, 1}))
            if (const Pos next = at + step;
                step.steps() % 3 != 0 && (next - middle).squared() <= maxRadius * maxRadius && isOpen(site, next))
                front.push_back(next);
        return count;
    }

    const BlockSet& replaceable_;
    BlockId sculk_, catalyst_, sensor_, shrieker_;
    std::array<BlockId, 6> veins_;
    float catalystChance_;
    int charge_;
    IntProvider shriekers_{[](Random&) { return 0; }};
};

} // namespace

FeatureKinds caveKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({
        {"multiface_growth", readAs<FaceGrowth>},
        {"root_system", readAs<RootSystem>},
        {"sculk_patch", readAs<SculkPatch>},
    });
    return kinds;
}

} // namespace terrane::worldgen::features
