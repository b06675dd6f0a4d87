#include "datapack/features/reading/reader.hpp"

namespace terrane::worldgen::features {
namespace {

Pos seaFloorAt(Site& site, Pos at)
{
    return at.atY(site.height(Heightmap::Ground, at));
}

Grow readKelp(Reader& reader, const Json& /*json*/)
{
    return [stem = reader.block("kelp_plant"), tips = reader.withEach(reader.block("kelp"), "age", 20, 23),
            magma = reader.block("magma_block")](Site& site, Random& random, Pos start) {
        const Pos foot = seaFloorAt(site, start);
        if (!site.isWater(foot) || !site.supports(stem, foot) || site.holds(foot.below(), magma))
            return false;
        int length = 0;
        for (const int wanted = 2 + random.below(10); length < wanted && site.isWater(foot.above(length + 1));)
            ++length;
        for (int y = 0; y < length; ++y)
            site.set(foot.above(y), y == length - 1 ? anyOf(tips, random) : stem);
        return length > 0;
    };
}

Grow readSeagrass(Reader& reader, const Json& json)
{
    return [low = reader.block("seagrass"), tall = reader.block("tall_seagrass[half=lower]"),
            tallChance = chanceOf(json, "probability")](Site& site, Random& random, Pos start) {
        const Pos at = seaFloorAt(site, start + wobble(random, {7, 0, 7}));
        if (!site.isWater(at) || !site.supports(low, at))
            return false;
        if (!happens(random, tallChance)) {
            site.set(at, low);
        } else if (site.isWater(at.above())) {
            site.set(at, tall);
            site.set(at.above(), site.traits[tall].otherHalf);
        }
        return true;
    };
}

Grow readSeaPickles(Reader& reader, const Json& json)
{
    return [pickles = reader.withEach(reader.block("sea_pickle"), "pickles", 1, 4),
            count = intsOf(json["count"], 0, 256)](Site& site, Random& random, Pos start) {
        bool isPlaced = false;
        for (int left = count(random); left > 0; --left)
            if (const Pos at = seaFloorAt(site, start + wobble(random, {7, 0, 7}));
                site.isWater(at) && site.supports(pickles[0], at)) {
                site.set(at, anyOf(pickles, random));
                isPlaced = true;
            }
        return isPlaced;
    };
}

/// Before 26.3, the game's code says what a coral's blocks are, and what grows on them.
class Reef {
public:
    explicit Reef(Reader& reader)
        : blocks_(tagged(reader, "minecraft:coral_blocks")),
          corals_(tagged(reader, "minecraft:corals")),
          pickles_(reader.withEach(reader.block("sea_pickle"), "pickles", 1, 4))
    {
        for (const BlockId fan : tagged(reader, "minecraft:wall_corals"))
            fans_.push_back(reader.withEach(fan, "facing", std::span(wayNames).first(4)));
    }

    BlockId choose(Random& random) const { return blocks_.empty() ? air : anyOf(blocks_, random); }

    bool add(Site& site, Random& random, Pos at, BlockId block) const
    {
        if (block == air || !(site.isWater(at) || std::ranges::contains(corals_, site.get(at))) ||
            !site.isWater(at.above()))
            return false;
        site.set(at, block);
        if (!corals_.empty() && oneIn(random, 4))
            site.set(at.above(), anyOf(corals_, random));
        else if (oneIn(random, 20))
            site.set(at.above(), anyOf(pickles_, random));
        for (int way = 0; way < 4 && !fans_.empty(); ++way)
            if (oneIn(random, 5) && site.isWater(at + sides[way]))
                site.set(at + sides[way], anyOf(fans_, random)[way]);
        return true;
    }

private:
    static std::vector<BlockId> tagged(Reader& reader, std::string_view tag)
    {
        const std::vector<std::string>* names = reader.data.tag("block", tag);
        return names != nullptr ? reader.statesIn(*names) : std::vector<BlockId>();
    }

    std::vector<BlockId> blocks_, corals_, pickles_;
    std::vector<std::vector<BlockId>> fans_;
};

/// Places one block of a coral, and returns whether there was room.
using AddCoral = std::function<bool(Pos)>;

bool growCoralTree(Random& random, Pos fork, const AddCoral& add)
{
    for (int left = random.below(3) + 1; left > 0; --left, ++fork.y)
        if (!add(fork))
            return true;
    const std::array<Pos, 4> order = shuffled(sides, random);
    for (const Pos way : std::span(order).first(static_cast<std::size_t>(random.between(2, 4)))) {
        Pos at = fork + way;
        for (int n = 0, straight = 0, length = random.below(5) + 2; n < length && add(at); ++n) {
            ++at.y;
            ++straight;
            if (n == 0 || (straight >= 2 && oneIn(random, 4))) {
                at += way;
                straight = 0;
            }
        }
    }
    return true;
}

bool growCoralClaw(Random& random, Pos foot, const AddCoral& add)
{
    if (!add(foot))
        return false;
    const Pos ahead = anySide(random);
    const std::array<Pos, 3> order = shuffled(std::array{ahead, ahead.turned(), -ahead.turned()}, random);
    for (const Pos way : std::span(order).first(static_cast<std::size_t>(random.between(2, 3)))) {
        Pos at = way == ahead ? foot + way : foot.above() + way;
        const Pos step = way == ahead || random.flag() ? way : up;
        for (int left = random.between(1, 2); left > 0 && add(at); --left)
            at += step;
        at += up - step;
        for (int left = random.below(3) + (way == ahead ? 2 : 3); left > 0 && add(at += ahead); --left)
            at.y += oneIn(random, 4) ? 1 : 0;
    }
    return true;
}

bool growCoralMushroom(Random& random, Pos foot, const AddCoral& add)
{
    const Pos size = anyBetween(random, {3, 3, 3}, {5, 5, 5});
    const Pos corner = foot.below(random.between(1, 3));
    for (const Pos at : Box({}, size))
        if (const std::array ends{at.x % size.x == 0, at.y % size.y == 0, at.z % size.z == 0};
            std::ranges::count(ends, true) == 1 && !oneIn(random, 10))
            add(corner + at);
    return true;
}

template <auto Shape>
Grow readCoral(Reader& reader, const Json& json)
{
    if (json.has("feature"))
        return [&part = reader.placed(json["feature"])](Site& site, Random& random, Pos foot) {
            return Shape(random, foot, [&](Pos at) { return part(site, random, at); });
        };
    return [reef = Reef(reader)](Site& site, Random& random, Pos foot) {
        return Shape(random, foot,
                     [&, block = reef.choose(random)](Pos at) { return reef.add(site, random, at, block); });
    };
}

Grow readUnderwaterMagma(Reader& reader, const Json& json)
{
    return
        [magma = reader.block("magma_block"), range = json["floor_search_range"].integer(0, 512),
         radius = json["placement_radius_around_floor"].integer(0, 64),
         chance = chanceOf(json, "placement_probability_per_valid_position")](Site& site, Random& random, Pos floor) {
            if (!site.isWater(floor))
                return false;
            for (int n = 1; n < range && site.isWater(floor); ++n)
                --floor.y;
            if (site.isWater(floor))
                return false;
            site.spend(radius * radius * radius);
            for (const Pos offset : Box::within({radius, radius, radius}))
                if (const Pos at = floor + offset;
                    happens(random, chance) && site.is(at, trait::sturdy) &&
                    std::ranges::all_of(ways, [&](Pos way) { return way == up || site.is(at + way, trait::sturdy); }))
                    site.set(at, magma);
            return true;
        };
}

} // namespace

FeatureKinds seaKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({
        {"kelp", readKelp},
        {"seagrass", readSeagrass},
        {"sea_pickle", readSeaPickles},
        {"coral_tree", readCoral<growCoralTree>},
        {"coral_claw", readCoral<growCoralClaw>},
        {"coral_mushroom", readCoral<growCoralMushroom>},
        {"underwater_magma", readUnderwaterMagma},
    });
    return kinds;
}

} // namespace terrane::worldgen::features
