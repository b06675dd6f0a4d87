#include "datapack/features/reading/reader.hpp"
#include "datapack/features/stamps.hpp"

namespace terrane::worldgen::features {
namespace {

class HugeMushroom {
public:
    HugeMushroom(Reader& reader, const Json& json, bool isDomed)
        : isDomed_(isDomed),
          radius_(json.integerOr("foliage_radius", 2, 0, 16)),
          cap_(reader.states(json["cap_provider"])),
          stem_(reader.states(json["stem_provider"]))
    {
        // Only the faces that look outward have the cap's skin.
        const auto addFaces = [&](Pos offset) {
            std::vector<BlockId> states = cap_.states;
            for (BlockId& state : states)
                for (int way = 0; way < 5; ++way) {
                    const bool isOuter =
                        way == 4 ? offset.y >= -1 : offset.x * ways[way].x + offset.z * ways[way].z > 0;
                    state = reader.with(state, wayNames[way], isOuter ? "true" : "false");
                }
            faces_.push_back(states);
        };
        for (const Pos offset : Box({-1, -2, -1}, {1, -1, 1}))
            addFaces(offset);
    }

    bool operator()(Site& site, Random& random, Random* /*details*/, Pos foot) const
    {
        int height = random.below(3) + 4;
        height *= oneIn(random, 12) ? 2 : 1;
        if (foot.y + height + 1 > site.maxY())
            return false;
        for (int y = 0; y <= height; ++y)
            for (const Pos offset : Box::square(isDomed_ || y <= 3 ? 0 : radius_))
                if (!site.is(foot.above(y) + offset, trait::empty | trait::leaves))
                    return false;
        for (int y = isDomed_ ? -3 : 0; y <= 0; ++y)
            addCapRow(site, random, foot.above(height), y);
        for (int y = 0; y < height; ++y)
            stem_.place(site, random, foot.above(y));
        return true;
    }

private:
    /// y counts from the top.
    void addCapRow(Site& site, Random& random, Pos top, int y) const
    {
        const int reach = isDomed_ && y == 0 ? radius_ - 1 : radius_;
        for (const Pos offset : Box::square(reach)) {
            const int rims = (std::abs(offset.x) == reach ? 1 : 0) + (std::abs(offset.z) == reach ? 1 : 0);
            const bool isInCap = isDomed_ ? y == 0 || rims == 1 : rims < 2;
            const Pos at = top.above(y) + offset;
            if (!isInCap || site.is(at, trait::sturdy))
                continue;
            const auto outward = [&](int place, int across) {
                const int inner = isDomed_ ? radius_ - 2 : radius_ - (std::abs(across) == radius_ ? 2 : 1);
                return std::abs(place) > inner ? std::clamp(place, -1, 1) + 1 : 1;
            };
            const int faces = (y >= -1 ? 1 : 0) + 2 * (outward(offset.x, offset.z) + 3 * outward(offset.z, offset.x));
            if (const auto state = std::ranges::find(cap_.states, cap_(site, random, at)); state != cap_.states.end())
                site.set(at, faces_[faces][state - cap_.states.begin()]);
        }
    }

    bool isDomed_;
    int radius_;
    StateProvider cap_, stem_;
    /// Holds the cap's states for each of the 2 × 3 × 3 parts of a cap.
    std::vector<std::vector<BlockId>> faces_;
};

template <bool IsDomed>
Grow readHugeMushroom(Reader& reader, const Json& json)
{
    const Predicate isBase = reader.predicateOr(
        json, "can_place_on", reader.setOf("dirt", "grass_block mycelium crimson_nylium warped_nylium"));
    return withStamps(
        reader, HugeMushroom(reader, json, IsDomed),
        {reader.block("grass_block"), true, [isBase](Site& site, Pos at) { return isBase(site, at.below()); }});
}

class HugeFungus {
public:
    HugeFungus(Reader& reader, const Json& json)
        : stem_(reader.blocks.read(json["stem_state"])),
          hat_(reader.blocks.read(json["hat_state"])),
          light_(reader.blocks.read(json["decor_state"])),
          vine_(reader.block("weeping_vines_plant")),
          vineTip_(reader.block("weeping_vines[age=24]")),
          weeps_(reader.blocks.state(hat_).name == "minecraft:nether_wart_block"),
          isPlanted_(json.flagOr("planted", false)),
          givesWay_(reader.predicateOr(json, "replaceable_blocks", reader.setOf("", "crimson_fungus warped_fungus"))),
          topY_(reader.levels.maxY())
    {
    }

    bool operator()(Site& site, Random& random, Random* /*details*/, Pos foot) const
    {
        int height = random.between(4, 13);
        height *= oneIn(random, 12) ? 2 : 1;
        if (!isPlanted_ && foot.y + height >= topY_)
            return false;
        const bool isThick = !isPlanted_ && happens(random, 0.06f);
        const int width = isThick ? 1 : 0;
        for (const Pos offset : Box({-width, 0, -width}, {width, height - 1, width}))
            if (const Pos at = foot + offset; (offset == Pos{} || site.is(at, trait::loose) || givesWay_(site, at)) &&
                                              (offset.x * offset.z == 0 || oneIn(random, 10)))
                site.set(at, stem_);

        const int hatHeight = std::min(random.below(1 + height / 3) + 5, height);
        const int lowest = height - hatHeight;
        for (int y = lowest; y <= height; ++y) {
            const int narrow = y < height - random.below(3) ? 2 : 1;
            const int reach = (hatHeight > 8 && y < lowest + 4 ? 3 : narrow) + width;
            addHatRow(site, random, foot.above(y), reach, y < lowest + 3, y == height);
        }
        return true;
    }

private:
    void addHatRow(Site& site, Random& random, Pos middle, int reach, bool isSkirt, bool isTop) const
    {
        struct Chances {
            float light, hat, vine;
        };
        // These are for the inside, the sides and the corners.
        constexpr std::array<Chances, 3> chances{{{0.1f, 0.2f, 0.1f}, {0.0005f, 0.98f, 0.07f}, {0.01f, 0.7f, 0.083f}}};
        for (const Pos offset : Box::square(reach)) {
            const int rims = (std::abs(offset.x) == reach ? 1 : 0) + (std::abs(offset.z) == reach ? 1 : 0);
            const int part = isTop ? std::max(rims, 1) : rims;
            const Pos at = middle + offset;
            if (!site.is(at, trait::loose) || (isSkirt && part == 0))
                continue;
            const Chances chance = isSkirt ? Chances{0, 0.15f, 1.0f / 11} : chances[part];
            if (isSkirt && site.holds(at.below(), hat_)) {
                site.set(at, hat_);
            } else if (happens(random, chance.light)) {
                site.set(at, light_);
            } else if (happens(random, chance.hat)) {
                site.set(at, hat_);
                if (weeps_ && happens(random, chance.vine))
                    hangVine(site, random, at.below());
            }
        }
    }

    void hangVine(Site& site, Random& random, Pos at) const
    {
        int left = random.between(1, 5);
        left *= oneIn(random, 7) ? 2 : 1;
        for (; left >= 0 && site.isAir(at); --left, --at.y)
            site.set(at, left == 0 || !site.isAir(at.below()) ? vineTip_ : vine_);
    }

    BlockId stem_, hat_, light_, vine_, vineTip_;
    bool weeps_, isPlanted_;
    Predicate givesWay_;
    int topY_;
};

Grow readHugeFungus(Reader& reader, const Json& json)
{
    const BlockId base = reader.blocks.read(json["valid_base_block"]);
    return withStamps(reader, HugeFungus(reader, json),
                      {base, true, [base](Site& site, Pos at) { return site.holds(at.below(), base); }});
}

} // namespace

FeatureKinds mushroomKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({
        {"huge_red_mushroom", readHugeMushroom<true>},
        {"huge_brown_mushroom", readHugeMushroom<false>},
        {"huge_fungus", readHugeFungus},
    });
    return kinds;
}

} // namespace terrane::worldgen::features
