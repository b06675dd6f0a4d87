#include "datapack/features/reading/reader.hpp"

#include <bitset>

namespace terrane::worldgen::features {
namespace {

Grow readDisk(Reader& reader, const Json& json)
{
    return [block = reader.states(json["state_provider"]), isTarget = reader.predicate(json["target"]),
            radius = intsOf(json["radius"], 0, 8),
            half = json["half_height"].integer(0, 4)](Site& site, Random& random, Pos middle) {
        const int reach = radius(random);
        bool isPlaced = false;
        for (const Pos offset : Box::square(reach))
            for (int y = half; y >= -half && offset.squared() <= reach * reach; --y)
                if (const Pos at = middle.above(y) + offset; isTarget(site, at)) {
                    block.place(site, random, at);
                    isPlaced = true;
                }
        return isPlaced;
    };
}

Grow readSpring(Reader& reader, const Json& json)
{
    return [fluid = reader.blocks.read(json["state"]), &rock = reader.blocks.readSet(json["valid_blocks"]),
            needsFloor = json.flagOr("requires_block_below", true), rocks = json.integerOr("rock_count", 4),
            holes = json.integerOr("hole_count", 1)](Site& site, Random&, Pos at) {
        const auto isRock = [&](Pos way) { return rock.contains(site.get(at + way)); };
        const auto isHole = [&](Pos way) { return site.isAir(at + way); };
        constexpr std::array<Pos, 5> around{sides[0], sides[1], sides[2], sides[3], down};
        if (!isRock(up) || (needsFloor && !isRock(down)) || (!isRock({}) && !isHole({})) ||
            std::ranges::count_if(around, isHole) != holes || std::ranges::count_if(around, isRock) != rocks)
            return false;
        site.set(at, fluid);
        return true;
    };
}

Grow readBoulder(Reader& reader, const Json& json)
{
    return [block = reader.blocks.read(json["state"]),
            isBase = reader.predicateOr(json, "can_place_on",
                                        reader.setOf("dirt", "stone granite diorite andesite tuff deepslate"))](
               Site& site, Random& random, Pos at) {
        while (at.y > site.minY() + 3 && !isBase(site, at.below()))
            --at.y;
        if (at.y <= site.minY() + 3)
            return false;
        for (int lump = 0; lump < 3; ++lump) {
            const Pos reach = anyBetween(random, {}, {1, 1, 1});
            const double radius = reach.steps() * 0.333 + 0.5;
            for (const Pos offset : Box::within(reach))
                if (offset.squared() <= radius * radius)
                    site.set(at + offset, block);
            at += anyBetween(random, {-1, -1, -1}, {});
        }
        return true;
    };
}

Grow readLayer(Reader& reader, const Json& json)
{
    reader.current().outline.climbs = true;
    return [block = reader.blocks.read(json["state"]), height = json["height"].integer(0, 4064)](Site& site, Random&,
                                                                                                 Pos corner) {
        for (const Pos offset : Box({}, {15, 0, 15}))
            if (const Pos at = (corner + offset).atY(site.minY() + height); site.isAir(at))
                site.set(at, block);
        return true;
    };
}

/// A hollow of a few ovals in 16 × 8 × 16 blocks, of which the lower half holds a fluid.
class Lake {
public:
    Lake(Reader& reader, const Json& json)
        : fluid_(reader.states(json["fluid"])),
          barrier_(reader.states(json["barrier"])),
          caveAir_(reader.block("cave_air")),
          allows_(testOr(reader, json, "can_place_feature", "")),
          canDig_(testOr(reader, json, "can_replace_with_air_or_fluid", "features_cannot_replace")),
          canLine_(testOr(reader, json, "can_replace_with_barrier", "lava_pool_stone_cannot_replace"))
    {
    }

    bool place(Site& site, Random& random, Pos middle) const
    {
        if (middle.y <= site.minY() + surface)
            return false;
        const Pos corner = middle - Pos{8, surface, 8};
        site.spend(1024);
        const Mask hollow = drawHollow(random);
        const Mask rim =
            (hollow << 1 | hollow >> 1 | hollow << 8 | hollow >> 8 | hollow << 128 | hollow >> 128) & ~hollow;
        const BlockId fluid = fluid_(site, random, corner);
        for (const Pos offset : bounds)
            if (rim[bitOf(offset)] && !canBeRim(site, corner + offset, offset.y >= surface, fluid))
                return false;
        const BlockId barrier = barrier_(site, random, corner);
        for (const Pos offset : bounds) {
            const Pos at = corner + offset;
            if (hollow[bitOf(offset)] && canDig_(site, at))
                site.set(at, offset.y >= surface ? caveAir_ : fluid);
            else if (rim[bitOf(offset)] && !site.traits.is(barrier, trait::empty) &&
                     (offset.y < surface || random.flag()) && site.is(at, trait::solid) && canLine_(site, at))
                site.set(at, barrier);
        }
        return true;
    }

private:
    using Mask = std::bitset<2048>;
    static constexpr int surface = 4;
    static constexpr Box bounds{{}, {15, 7, 15}};

    static std::size_t bitOf(Pos at) { return at.y + 8 * at.x + 128 * at.z; }

    /// Before 26.2, a lake spares the blocks of a tag.
    static Predicate testOr(Reader& reader, const Json& json, std::string_view key, std::string_view sparedTag)
    {
        if (json.has(key))
            return reader.predicate(json[key]);
        return [&spared = reader.setOf(sparedTag)](Site& site, Pos at) { return !spared.contains(site.get(at)); };
    }

    static Mask drawHollow(Random& random)
    {
        Mask hollow;
        for (int left = random.between(4, 7); left > 0; --left) {
            const std::array<double, 3> size{random.real() * 6 + 3, random.real() * 4 + 2, random.real() * 6 + 3};
            const std::array<double, 3> middle{random.real() * (14 - size[0]) + 1 + size[0] / 2,
                                               random.real() * (4 - size[1]) + 2 + size[1] / 2,
                                               random.real() * (14 - size[2]) + 1 + size[2] / 2};
            std::array<std::array<double, 15>, 3> squares{};
            for (const Pos part : Box({}, {2, 14, 0})) {
                const double along = (part.y - middle[part.x]) / size[part.x] * 2;
                squares[part.x][part.y] = along * along;
            }
            for (const Pos at : Box({1, 1, 1}, {14, 6, 14}))
                if (squares[0][at.x] + squares[1][at.y] + squares[2][at.z] < 1)
                    hollow[bitOf(at)] = true;
        }
        return hollow;
    }

    bool canBeRim(Site& site, Pos at, bool isAboveFluid, BlockId fluid) const
    {
        const bool isTight =
            isAboveFluid ? !site.is(at, trait::liquid) : site.is(at, trait::solid) || site.get(at) == fluid;
        return isTight && allows_(site, at);
    }

    StateProvider fluid_, barrier_;
    BlockId caveAir_;
    Predicate allows_, canDig_, canLine_;
};

} // namespace

FeatureKinds groundKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({
        {"disk", readDisk},
        {"spring_feature", readSpring},
        {"forest_rock", readBoulder},
        {"block_blob", readBoulder},
        {"fill_layer", readLayer},
        {"lake", readAs<Lake>},
    });
    return kinds;
}

} // namespace terrane::worldgen::features
