#include "datapack/features/reading/reader.hpp"

#include <cmath>

namespace terrane::worldgen::features {
namespace {

/// The blocks of dripstone, or from 26.2 on of anything like it.
class Speleothems {
public:
    Speleothems(Reader& reader, const Json& json)
        : base(json.has("base_block") ? reader.blocks.read(json["base_block"]) : reader.block("dripstone_block")),
          replaceable_(json.has("replaceable_blocks") ? reader.blocks.readSet(json["replaceable_blocks"])
                                                      : reader.setOf("dripstone_replaceable_blocks"))
    {
        const BlockId pointed =
            json.has("pointed_block") ? reader.blocks.read(json["pointed_block"]) : reader.block("pointed_dripstone");
        constexpr auto parts = std::to_array<std::string_view>({"tip", "frustum", "middle", "base", "tip_merge"});
        rising_ = reader.withEach(reader.with(pointed, "vertical_direction", "up"), "thickness", parts);
        hanging_ = reader.withEach(reader.with(pointed, "vertical_direction", "down"), "thickness", parts);
    }

    bool canHold(Site& site, Pos at) const { return site.holds(at, base) || replaceable_.contains(site.get(at)); }

    bool addBase(Site& site, Pos at) const
    {
        if (!replaceable_.contains(site.get(at)))
            return false;
        site.set(at, base);
        return true;
    }

    /// Grows a point from the block that holds it.
    void grow(Site& site, Pos holder, Pos way, int length, bool meetsAnother) const
    {
        if (length <= 0 || !canHold(site, holder))
            return;
        const std::vector<BlockId>& parts = way == up ? rising_ : hanging_;
        for (int n = 1; n <= length; ++n) {
            const int part = n == 1 && length > 2 ? 3 : std::min(length - n, 2);
            site.setSoaked(holder + way * n, parts[part == 0 && meetsAnother ? 4 : part]);
        }
    }

    BlockId base;

private:
    const BlockSet& replaceable_;
    std::vector<BlockId> rising_, hanging_;
};

Grow readPointed(Reader& reader, const Json& json)
{
    return [stone = Speleothems(reader, json),
            tallerChance =
                chanceOf(json, "chance_of_taller_dripstone", chanceOf(json, "chance_of_taller_generation", 0.2f)),
            spread = std::array{chanceOf(json, "chance_of_directional_spread", 0.7f),
                                chanceOf(json, "chance_of_spread_radius2", 0.5f),
                                chanceOf(json, "chance_of_spread_radius3", 0.5f)}](Site& site, Random& random, Pos at) {
        const bool canHang = stone.canHold(site, at.above());
        const bool canRise = stone.canHold(site, at.below());
        if (!canHang && !canRise)
            return false;
        const Pos way = canHang && (!canRise || random.flag()) ? down : up;
        stone.addBase(site, at - way);
        for (const Pos side : sides) {
            Pos next = at - way + side;
            for (std::size_t n = 0; n < spread.size() && happens(random, spread[n]); ++n, next += anyOf(ways, random))
                stone.addBase(site, next);
        }
        stone.grow(site, at - way, way, happens(random, tallerChance) && site.isAirOrWater(at + way) ? 2 : 1, false);
        return true;
    };
}

class Cluster {
public:
    Cluster(Reader& reader, const Json& json)
        : stone_(reader, json),
          rock_(reader.setOf("base_stone_overworld")),
          height_(intsOf(json["height"], 1, 128)),
          radius_(intsOf(json["radius"], 1, 128)),
          thickness_(
              intsOf(json.either("dripstone_block_layer_thickness", "speleothem_block_layer_thickness"), 0, 128)),
          density_(readFloatProvider(json["density"], 0, 2)),
          wetness_(readFloatProvider(json["wetness"], 0, 2)),
          range_(json["floor_to_ceiling_search_range"].integer(1, 512)),
          maxDifference_(json["max_stalagmite_stalactite_height_diff"].integer(0, 64)),
          deviation_(json["height_deviation"].integer(1, 64)),
          tallWithin_(json["max_distance_from_center_affecting_height_bias"].integer(1, 64)),
          edgeWidth_(json.either("max_distance_from_edge_affecting_chance_of_dripstone_column",
                                 "max_distance_from_edge_affecting_chance_of_speleothem")
                         .integer(1, 64)),
          edgeChance_(json.either("chance_of_dripstone_column_at_max_distance_from_center",
                                  "chance_of_speleothem_at_max_distance_from_center")
                          .number(0, 1))
    {
    }

    bool place(Site& site, Random& random, Pos middle) const
    {
        if (!site.isAirOrWater(middle))
            return false;
        Draw draw{height_(random), wetness_(random), density_(random)};
        const Pos reach{radius_(random), 0, radius_(random)};
        for (const Pos offset : Box::within(reach)) {
            const double fromEdge = std::min(reach.x - std::abs(offset.x), reach.z - std::abs(offset.z));
            draw.chance = edgeChance_ + (1 - edgeChance_) * std::min(fromEdge / edgeWidth_, 1.0);
            draw.tallness = 1 - std::min(static_cast<double>(offset.steps()) / tallWithin_, 1.0);
            if (site.isAirOrWater(middle + offset))
                addColumn(site, random, middle + offset, draw);
        }
        return true;
    }

private:
    struct Draw {
        int height;
        float wetness, density;
        /// These two are for one column.
        double chance = 0, tallness = 0;
    };

    bool canHoldPool(Site& site, Pos at) const
    {
        return site.is(at, trait::sturdy) && !site.holds(at, stone_.base) && !site.is(at.above(), trait::water) &&
               std::ranges::all_of(ways, [&](Pos way) {
                   return way == up || rock_.contains(site.get(at + way)) || site.is(at + way, trait::water);
               });
    }

    /// Returns whether the floor or ceiling was chosen, and so has been coated.
    bool coat(Site& site, Random& random, Pos at, Pos inward, double chance) const
    {
        if (random.real() >= chance || site.is(at, trait::lava))
            return false;
        for (int left = thickness_(random); left > 0 && stone_.addBase(site, at); --left)
            at += inward;
        return true;
    }

    int drawLength(Random& random, const Draw& draw, int longest) const
    {
        if (!happens(random, draw.density))
            return 0;
        return static_cast<int>(
            std::clamp<double>(longest / 2.0 * draw.tallness + deviation_ * random.normal(), 0, longest));
    }

    void addColumn(Site& site, Random& random, Pos at, const Draw& draw) const
    {
        const std::optional<int> ceiling = site.findCaveEnd(at, 1, range_);
        std::optional<int> floor = site.findCaveEnd(at, -1, range_);
        if (floor && happens(random, draw.wetness) && canHoldPool(site, at.atY(*floor)))
            site.set(at.atY((*floor)--), site.traits.water);
        const int gap = ceiling && floor ? *ceiling - *floor - 1 : 1024;
        int hanging = 0;
        int rising = 0;
        if (ceiling && coat(site, random, at.atY(*ceiling), up, draw.chance))
            hanging = drawLength(random, draw, std::min(draw.height, gap + 1));
        if (floor && coat(site, random, at.atY(*floor), down, draw.chance))
            rising = ceiling ? std::max(hanging + random.between(-maxDifference_, maxDifference_), 0)
                             : drawLength(random, draw, draw.height);
        if (hanging + rising > gap) {
            hanging = random.between(std::max(gap - rising, 0), std::min(hanging, gap));
            rising = gap - hanging;
        }
        const bool meets = hanging > 0 && rising > 0 && hanging + rising == gap && random.flag();
        if (ceiling)
            stone_.grow(site, at.atY(*ceiling), down, hanging, meets);
        if (floor)
            stone_.grow(site, at.atY(*floor), up, rising, meets);
    }

    Speleothems stone_;
    const BlockSet& rock_;
    IntProvider height_, radius_, thickness_;
    FloatProvider density_, wetness_;
    int range_, maxDifference_, deviation_, tallWithin_, edgeWidth_;
    double edgeChance_;
};

/// Returns a large dripstone's height for each metre of its radius, at a share of that radius from 0.1 to 1.
double dripstoneProfile(double share)
{
    // These series stand in for the cube root and the logarithm, which differ between systems.
    const double cube = share * 0.384;
    double root = 0.55;
    for (int n = 0; n < 5; ++n)
        root = (2 * root + cube / (root * root)) / 3;
    const double ratio = (root - 1) / (root + 1);
    double series = 0;
    for (int n = 13; n > 0; n -= 2)
        series = series * ratio * ratio + 1.0 / n;
    return std::max(0.75 * cube * root - root * root - 2 * ratio * series, 0.0) / 0.384;
}

class LargeDripstone {
public:
    LargeDripstone(Reader& reader, const Json& json)
        : stone_(reader, json),
          rock_(reader.setOf("base_stone_overworld")),
          range_(json.integerOr("floor_to_ceiling_search_range", 30, 1, 512)),
          minWindRadius_(json["min_radius_for_wind"].integer(0, 100)),
          radius_(intsOf(json["column_radius"], 1, 60)),
          scale_(readFloatProvider(json["height_scale"], 0, 20)),
          wind_(readFloatProvider(json["wind_speed"], 0, 2)),
          hangingBluntness_(readFloatProvider(json["stalactite_bluntness"], 0.1f, 10)),
          risingBluntness_(readFloatProvider(json["stalagmite_bluntness"], 0.1f, 10)),
          maxRadiusShare_(json["max_column_radius_to_cave_height_ratio"].number(0, 1)),
          minWindBluntness_(json["min_bluntness_for_wind"].number(0, 5))
    {
    }

    bool place(Site& site, Random& random, Pos at) const
    {
        if (!site.isAirOrWater(at))
            return false;
        const std::optional<int> ceiling = site.findCaveEnd(at, 1, range_);
        const std::optional<int> floor = site.findCaveEnd(at, -1, range_);
        const auto isRock = [&](int y) { return stone_.canHold(site, at.atY(y)) || site.is(at.atY(y), trait::lava); };
        if (!ceiling || !floor || *ceiling - *floor <= 4 || !isRock(*ceiling) || !isRock(*floor))
            return false;
        const int widest = std::min(static_cast<int>((*ceiling - *floor - 1) * maxRadiusShare_), radius_.max);
        const int radius = random.between(radius_.min, widest);
        std::array<Cone, 2> cones{{{at.atY(*ceiling - 1), down, radius, hangingBluntness_(random), scale_(random)},
                                   {at.atY(*floor + 1), up, radius, risingBluntness_(random), scale_(random)}}};
        const bool isWindy =
            radius >= minWindRadius_ && std::min(cones[0].bluntness, cones[1].bluntness) >= minWindBluntness_;
        const Wind wind{Heading::of(random.real() / 2), isWindy ? wind_(random) : 0, at.y};
        for (Cone& cone : cones)
            if (sink(site, cone, wind))
                build(site, random, cone, wind);
        return true;
    }

private:
    struct Cone {
        Pos root, way;
        int radius;
        double bluntness, scale;

        double heightAt(double distance) const
        {
            return dripstoneProfile(std::clamp(std::max(distance, bluntness) / radius, 0.02, 1.0)) * scale * radius;
        }
    };

    struct Wind {
        Heading heading;
        double speed;
        int calmY;

        Pos bend(Pos at) const
        {
            const double drift = speed * (calmY - at.y);
            return at + Pos{roundDown(heading.x * drift), 0, roundDown(heading.z * drift)};
        }
    };

    /// Moves a cone back, and narrows it, until its base lies within rock.
    static bool sink(Site& site, Cone& cone, const Wind& wind)
    {
        for (; cone.radius > 1; cone.radius /= 2)
            for (int depth = 0; depth < std::min(10, static_cast<int>(cone.heightAt(0))); ++depth) {
                const Pos root = cone.root - cone.way * depth;
                if (site.is(root, trait::lava))
                    return false;
                const auto isOpen = [&](Pos offset) {
                    return site.is(wind.bend(root) + offset, trait::empty | trait::liquid);
                };
                if (!isOpen({}) && std::ranges::none_of(sides, [&](Pos side) { return isOpen(side * cone.radius); })) {
                    cone.root = root;
                    return true;
                }
            }
        return false;
    }

    void build(Site& site, Random& random, const Cone& cone, const Wind& wind) const
    {
        for (const Pos offset : Box::square(cone.radius)) {
            if (offset.squared() > cone.radius * cone.radius)
                continue;
            double height = cone.heightAt(std::sqrt(offset.squared()));
            height *= oneIn(random, 5) ? 0.8 + 0.2 * random.real() : 1;
            const int skyY = site.height(Heightmap::LandTop, cone.root + offset);
            bool hasEmerged = false;
            for (int n = 0; n + 1 <= height; ++n) {
                const Pos at = wind.bend(cone.root + offset + cone.way * n);
                if (at.y >= skyY || (hasEmerged && rock_.contains(site.get(at))))
                    break;
                if (site.is(at, trait::empty | trait::liquid)) {
                    hasEmerged = true;
                    site.set(at, stone_.base);
                }
            }
        }
    }

    Speleothems stone_;
    const BlockSet& rock_;
    int range_, minWindRadius_;
    IntProvider radius_;
    FloatProvider scale_, wind_, hangingBluntness_, risingBluntness_;
    double maxRadiusShare_, minWindBluntness_;
};

} // namespace

FeatureKinds dripstoneKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({
        {"pointed_dripstone", readPointed},
        {"speleothem", readPointed},
        {"dripstone_cluster", readAs<Cluster>},
        {"speleothem_cluster", readAs<Cluster>},
        {"large_dripstone", readAs<LargeDripstone>},
    });
    return kinds;
}

} // namespace terrane::worldgen::features
