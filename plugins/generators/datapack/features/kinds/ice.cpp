#include "datapack/features/reading/reader.hpp"
#include "datapack/features/stamps.hpp"

namespace terrane::worldgen::features {
namespace {

class Spike {
public:
    Spike(Reader& reader, const Json& json)
        : block_(json.has("state") ? reader.blocks.read(json["state"]) : reader.block("packed_ice")),
          givesWay_(reader.predicateOr(json, "can_replace", reader.setOf("dirt", "snow_block ice")))
    {
    }

    bool operator()(Site& site, Random& random, Random* /*details*/, Pos foot) const
    {
        Pos base = foot.above(random.below(4) - 1);
        const int height = random.below(4) + 7;
        const int width = height / 4 + random.below(2);
        if (width > 1 && oneIn(random, 60))
            base.y += 10 + random.below(30);
        for (int y = 0; y < height; ++y)
            addRow(site, random, base, y, (1 - static_cast<double>(y) / height) * width);

        constexpr int lowestRoot = 51;
        for (const Pos offset : Box::square(std::min(width - 1, 1))) {
            int run = offset.squared() == 2 ? random.below(5) : 50;
            for (Pos at = base.below() + offset; at.y >= lowestRoot && add(site, at); --at.y)
                if (--run <= 0) {
                    at.y -= random.below(5) + 1;
                    run = random.below(5);
                }
        }
        return true;
    }

private:
    void addRow(Site& site, Random& random, Pos base, int y, double radius) const
    {
        const int reach = roundUp(radius);
        for (const Pos offset : Box::square(reach)) {
            const double x = std::abs(offset.x) - 0.25;
            const double z = std::abs(offset.z) - 0.25;
            const bool isEdge = std::max(std::abs(offset.x), std::abs(offset.z)) == reach;
            if ((offset != Pos{} && x * x + z * z > radius * radius) || (isEdge && oneIn(random, 4)))
                continue;
            add(site, base.above(y) + offset);
            if (reach > 1)
                add(site, base.below(y) + offset);
        }
    }

    bool add(Site& site, Pos at) const
    {
        if (!site.isAir(at) && !givesWay_(site, at) && site.get(at) != block_)
            return false;
        site.set(at, block_);
        return true;
    }

    BlockId block_;
    Predicate givesWay_;
};

Grow readSpike(Reader& reader, const Json& json)
{
    const Predicate isBase = reader.predicateOr(json, "can_place_on", reader.setOf("", "snow_block"));
    return [isBase, grow = withStamps(reader, Spike(reader, json), {reader.block("snow_block")})](
               Site& site, Random& random, Pos at) {
        while (site.isAir(at) && at.y > site.minY() + 2)
            --at.y;
        return isBase(site, at) && grow(site, random, at.above());
    };
}

/// One iceberg, which is either round and pointed, or a long ridge. It is built from the sea's surface up and down.
class Iceberg {
public:
    struct Materials {
        BlockId ice, snow;
    };

    Iceberg(Site& site, Random& random, Pos middle, Materials materials)
        : site_(site),
          random_(random),
          middle_(middle),
          materials_(materials),
          isSnowy_(happens(random, 0.3f)),
          isRidge_(happens(random, 0.3f)),
          heading_(Heading::of(random.real())),
          length_(11 - random.below(5)),
          breadth_(3 + random.below(3)),
          height_(isRidge_ ? random.between(6, 11) : random.between(3, 17))
    {
        if (!isRidge_ && oneIn(random, 10))
            height_ += random.between(7, 25);
        depth_ = std::min(height_ + random.below(11), 18);
        width_ = height_ + random.below(7);
        width_ = std::min(width_ - random.below(5), 11);
    }

    void build()
    {
        for (int y = 1 - depth_; y < height_; ++y) {
            const int reach = isRidge_ ? length_ : (width_ + 1) / 2;
            for (const Pos offset : Box::square(reach))
                if (isInside(offset, y))
                    add(offset.above(y));
        }
        smooth();
        if (happens(random_, isRidge_ ? 0.9f : 0.3f))
            cutNotch();
    }

private:
    static double ovalAt(Pos at, Heading heading, int length, int breadth)
    {
        if (length <= 0 || breadth == 0)
            return 1;
        const double along = (at.x * heading.x - at.z * heading.z) / length;
        const double across = (at.x * heading.z + at.z * heading.x) / breadth;
        return along * along + across * across - 1;
    }

    /// It varies with each call, which makes the sides rough.
    int radiusAt(int y)
    {
        const double jitter = random_.real();
        double share = 1 - y * y / (height_ * (3.5 - jitter));
        if (y < 0)
            share = 1 + y / (depth_ * (1 + jitter / 2));
        else if (height_ > 15 + random_.below(5))
            share = 1 - (y < 3 + random_.below(6) ? y / 2 : y) / (height_ * (3.5 - jitter) * 0.4);
        return roundUp(share * width_ / 2);
    }

    bool isInside(Pos offset, int y)
    {
        if (isRidge_) {
            const int length = y < 0 ? roundUp(length_ * (1 - y * y / (depth_ * 8.0))) : length_;
            const double oval = ovalAt(offset, heading_, length, breadth_ - (y > 0 ? std::max(4 - height_ + y, 0) : 0));
            return oval < 0 && (oval < -0.5 || !oneIn(random_, 10));
        }
        const int radius = radiusAt(y);
        if (radius <= 0)
            return false;
        const double outside = 10 * std::clamp(random_.real(), 0.2, 0.8) / radius + offset.squared() - radius * radius;
        return outside < 0 && (outside < -7 || !oneIn(random_, 10));
    }

    void add(Pos offset)
    {
        const Pos at = middle_ + offset;
        const bool isCapped =
            isSnowy_ && offset.y >= 0 &&
            height_ - offset.y <= random_.between(0, height_ / (isRidge_ ? 3 : 2) - 1) + height_ * 0.6;
        if (site_.isAirOrWater(at) || site_.holds(at, materials_.snow) || site_.holds(at, site_.traits.ice))
            site_.set(at, isCapped ? materials_.snow : materials_.ice);
    }

    bool isBerg(Pos at) { return site_.holds(at, materials_.ice) || site_.holds(at, materials_.snow); }

    void smooth()
    {
        const int reach = isRidge_ ? length_ : (width_ + 1) / 2;
        for (const Pos offset : Box({-reach, 0, -reach}, {reach, height_, reach}))
            if (const Pos at = middle_ + offset;
                isBerg(at) && (site_.isAir(at.below()) ||
                               std::ranges::count_if(sides, [&](Pos way) { return isBerg(at + way); }) <= 1))
                site_.set(at, air);
    }

    void cutNotch()
    {
        const int reach = std::max(isRidge_ ? length_ - 6 : width_ / 2, 0);
        const Pos notch = anyBetween(random_, {-reach, 0, -reach}, {reach, 0, reach});
        const Heading heading = isRidge_ ? Heading{-heading_.z, heading_.x} : Heading::of(random_.real());
        for (int y = 3 - height_; y < height_ - 3; ++y) {
            const int radius = radiusAt(y);
            const int length = radius + 1 + length_ / 3;
            for (const Pos offset : Box::square(length))
                if (const Pos at = middle_.above(y) + offset;
                    ovalAt(offset - notch, heading, length, std::min(radius - 3, 3) + breadth_ / 2 - 1) < 0 &&
                    isBerg(at))
                    site_.set(at, y < 0 ? site_.traits.water : air);
        }
    }

    Site& site_;
    Random& random_;
    Pos middle_;
    Materials materials_;
    bool isSnowy_, isRidge_;
    Heading heading_;
    int length_, breadth_, height_, depth_ = 0, width_ = 0;
};

Grow readIceberg(Reader& reader, const Json& json)
{
    const auto build = [materials = Iceberg::Materials{reader.blocks.read(json["state"]), reader.block("snow_block")}](
                           Site& site, Random& random, Random*, Pos middle) {
        Iceberg(site, random, middle, materials).build();
        return true;
    };
    return [grow = withStamps(reader, build, {reader.block("water")}), sea = reader.levels.seaLevel](
               Site& site, Random& random, Pos at) { return grow(site, random, at.atY(sea)); };
}

Grow readBlueIce(Reader& reader, const Json& /*json*/)
{
    return [blue = reader.block("blue_ice"), packed = reader.block("packed_ice"),
            sea = reader.levels.seaLevel](Site& site, Random& random, Pos middle) {
        const auto touches = [&](Pos at, BlockId block) {
            return std::ranges::any_of(ways, [&](Pos way) { return site.get(at + way) == block; });
        };
        if (middle.y >= sea || !(site.isWater(middle) || site.isWater(middle.below())) || !touches(middle, packed))
            return false;
        site.set(middle, blue);
        for (int n = 0; n < 200; ++n) {
            int y = random.below(5);
            y -= random.below(6);
            const int reach = y < 2 ? 2 + y / 2 : 2;
            const Pos at = middle.above(y) + wobble(random, {reach, 0, reach});
            if ((site.isAirOrWater(at) || site.get(at) == packed) && touches(at, blue))
                site.set(at, blue);
        }
        return true;
    };
}

Grow readFreeze(Reader& reader, const Json& /*json*/)
{
    reader.current().freezes = true;
    return {};
}

} // namespace

FeatureKinds iceKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({
        {"ice_spike", readSpike},
        {"spike", readSpike},
        {"iceberg", readIceberg},
        {"blue_ice", readBlueIce},
        {"freeze_top_layer", readFreeze},
    });
    return kinds;
}

} // namespace terrane::worldgen::features
