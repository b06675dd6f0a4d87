#include "datapack/features/reading/reader.hpp"

#include <cmath>

namespace terrane::worldgen::features {
namespace {

/// Shells around a few points, each where the sum of the points' pulls lies in some range.
class Geode {
public:
    Geode(Reader& reader, const Json& json)
        : spared_(reader.blocks.readSet(json["blocks"]["cannot_replace"])),
          invalid_(reader.blocks.readSet(json["blocks"]["invalid_blocks"])),
          budding_(reader.states(json["blocks"]["alternate_inner_layer_provider"])),
          pointCount_(intsOr(json, "distribution_points", 3, 4, 1, 20)),
          wallDistance_(intsOr(json, "outer_wall_distance", 4, 5, 1, 20)),
          softness_(intsOr(json, "point_offset", 1, 2, 0, 10)),
          lowest_(json.integerOr("min_gen_offset", -16, -32, 32)),
          highest_(json.integerOr("max_gen_offset", 16, -32, 32)),
          maxInvalid_(json["invalid_blocks_threshold"].integer()),
          crackSoftness_(json["crack"].integerOr("crack_point_offset", 2, 0, 10)),
          crackSize_(json["crack"].has("base_crack_size") ? json["crack"]["base_crack_size"].number(0, 5) : 2),
          crackChance_(chanceOf(json["crack"], "generate_crack_chance", 1)),
          buddingChance_(chanceOf(json, "use_alternate_layer0_chance", 0)),
          crystalChance_(chanceOf(json, "use_potential_placements_chance", 0.35f)),
          needsBudding_(json.flagOr("placements_require_layer0_alternate", true))
    {
        constexpr std::array<std::string_view, 4> names{"filling", "inner_layer", "middle_layer", "outer_layer"};
        for (std::size_t at = 0; at < names.size(); ++at) {
            shells_.push_back(reader.states(json["blocks"][std::format("{}_provider", names[at])]));
            if (const std::optional<Json> size = json["layers"].find(names[at]))
                sizes_[at] = size->number(0.01, 50);
        }
        for (const Json& crystal : json["blocks"]["inner_placements"].list())
            crystals_.push_back(reader.withEach(reader.blocks.read(crystal), "facing", wayNames));
    }

    bool place(Site& site, Random& random, Pos corner) const
    {
        const int count = pointCount_(random);
        std::vector<Point> points;
        for (int n = 0, invalid = 0; n < count; ++n) {
            const Pos at{wallDistance_(random), wallDistance_(random), wallDistance_(random)};
            invalid += site.isAir(corner + at) || invalid_.contains(site.get(corner + at)) ? 1 : 0;
            if (invalid > maxInvalid_)
                return false;
            points.push_back({at, softness_(random)});
        }
        const double growth = static_cast<double>(count) / wallDistance_.max;
        std::array<double, 4> limits{};
        for (std::size_t at = 0; at < limits.size(); ++at)
            limits[at] = 1 / std::sqrt(sizes_[at] + (at == 0 ? 0 : growth));
        const double crackLimit = 1 / std::sqrt(crackSize_ + 0.01 + random.real() / 2 + (count > 3 ? growth : 0));
        const std::vector<Point> crack = drawCrack(random, count);

        std::vector<Pos> seeds;
        for (const Pos offset : boundsOf(points, limits[3])) {
            site.spend();
            const double pull = pullOf(points, offset);
            const Pos at = corner + offset;
            if (pull < limits[3] || spared_.contains(site.get(at)))
                continue;
            const auto shell =
                std::ranges::find_if(limits, [&](double limit) { return pull >= limit; }) - limits.begin();
            if (shell > 0 && pullOf(crack, offset) >= crackLimit) {
                site.set(at, air);
                continue;
            }
            const bool isBudding = shell == 1 && happens(random, buddingChance_);
            (isBudding ? budding_ : shells_[shell]).place(site, random, at);
            if (shell == 1 && (isBudding || !needsBudding_) && happens(random, crystalChance_))
                seeds.push_back(at);
        }
        for (const Pos seed : seeds)
            addCrystal(site, random, seed);
        return true;
    }

private:
    struct Point {
        Pos at;
        int softness;
    };

    static IntProvider intsOr(const Json& json, std::string_view key, int least, int most, int low, int high)
    {
        if (json.has(key))
            return intsOf(json[key], low, high);
        return {[=](Random& random) { return random.between(least, most); }, least, most};
    }

    static double pullOf(std::span<const Point> points, Pos at)
    {
        float pull = 0;
        for (const Point& point : points)
            pull += 1 / std::sqrt(static_cast<float>((at - point.at).squared() + point.softness) + 0.001f);
        return pull;
    }

    /// No place outside the box has the least pull.
    Box boundsOf(std::span<const Point> points, double least) const
    {
        const int reach = roundDown(static_cast<double>(points.size()) / least);
        const auto end = [&](int Pos::* axis, int sign) {
            int farthest = INT32_MIN;
            for (const Point& point : points)
                farthest = std::max(farthest, sign * (point.at.*axis));
            return std::min(std::max(sign * (farthest + reach), lowest_), highest_);
        };
        return {{end(&Pos::x, -1), end(&Pos::y, -1), end(&Pos::z, -1)},
                {end(&Pos::x, 1), end(&Pos::y, 1), end(&Pos::z, 1)}};
    }

    std::vector<Point> drawCrack(Random& random, int count) const
    {
        if (!happens(random, crackChance_))
            return {};
        const Pos side = anyBetween(random, {}, {1, 0, 1}) * (2 * count + 1);
        return {{side.atY(7), crackSoftness_}, {side.atY(5), crackSoftness_}, {side.atY(1), crackSoftness_}};
    }

    void addCrystal(Site& site, Random& random, Pos seed) const
    {
        for (int way = 5; way >= 0 && !crystals_.empty(); --way)
            if (const Pos at = seed + ways[way]; site.isAirOrWater(at)) {
                site.setSoaked(at, anyOf(crystals_, random)[way]);
                return;
            }
    }

    const BlockSet &spared_, &invalid_;
    StateProvider budding_;
    /// These go from the inside out.
    std::vector<StateProvider> shells_;
    std::array<double, 4> sizes_{1.7, 2.2, 3.2, 4.2};
    std::vector<std::vector<BlockId>> crystals_;
    IntProvider pointCount_, wallDistance_, softness_;
    int lowest_, highest_, maxInvalid_, crackSoftness_;
    double crackSize_;
    float crackChance_, buddingChance_, crystalChance_;
    bool needsBudding_;
};

} // namespace

FeatureKinds geodeKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({{"geode", readAs<Geode>}});
    return kinds;
}

} // namespace terrane::worldgen::features
