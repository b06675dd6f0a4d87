#include "datapack/features/reading/reader.hpp"
#include "datapack/features/stamps.hpp"

namespace terrane::worldgen::features {
namespace {

/// Returns a block's states for each set of the first `count` ways, with a bit for each way that it joins.
std::vector<BlockId> withJoints(Reader& reader, std::string_view block, int count)
{
    std::vector<BlockId> states{reader.block(block)};
    for (int way = 0; way < count; ++way)
        for (int earlier = 0; earlier < 1 << way; ++earlier)
            states.push_back(reader.with(states[earlier], wayNames[way], "true"));
    return states;
}

Grow readIsland(Reader& reader, const Json& /*json*/)
{
    const auto grow = [stone = reader.block("end_stone")](Site& site, Random& random, Random*, Pos top) {
        // The radius is in half metres.
        for (int radius = 2 * random.between(4, 6); radius > 1; radius -= 1 + 2 * random.below(2), --top.y)
            for (const Pos offset : Box::square((radius + 1) / 2))
                if (4 * offset.squared() <= (radius + 2) * (radius + 2))
                    site.set(top + offset, stone);
        return true;
    };
    return withStamps(reader, grow, {});
}

class ChorusPlant {
public:
    ChorusPlant(Reader& reader, const Json& /*json*/)
        : stems_(withJoints(reader, "chorus_plant", 6)),
          flower_(reader.block("chorus_flower[age=5]")),
          soil_(reader.setOf("supports_chorus_plant", "end_stone"))
    {
    }

    bool place(Site& site, Random& random, Pos foot) const
    {
        if (!site.isAir(foot) || !soil_.contains(site.get(foot.below())) || isCleared(site, foot))
            return false;
        std::vector<Pos> parts;
        addStem(site, foot, parts);
        addShoot(site, random, foot, 0, parts);
        for (const Pos at : parts) {
            std::size_t joints = 0;
            for (int way = 0; way < 6; ++way)
                if (const Pos next = at + ways[way];
                    site.holds(next, stems_[0]) || site.get(next) == flower_ || next == foot.below())
                    joints |= std::size_t{1} << way;
            if (site.holds(at, stems_[0]))
                site.set(at, stems_[joints]);
        }
        return true;
    }

private:
    void addStem(Site& site, Pos at, std::vector<Pos>& parts) const { site.set(parts.emplace_back(at), stems_[0]); }

    static bool isAlone(Site& site, Pos at, Pos except)
    {
        return site.isAir(at) &&
               std::ranges::all_of(sides, [&](Pos way) { return way == except || site.isAir(at + way); });
    }

    // NOLINTNEXTLINE(misc-no-recursion): It forks at most four times.
    void addShoot(Site& site, Random& random, Pos at, int forks, std::vector<Pos>& parts) const
    {
        const int extra = forks == 0 ? 1 : 0;
        for (int left = random.between(1, 4) + extra; left > 0; --left) {
            if (!isAlone(site, at.above(), {}))
                return;
            addStem(site, at += up, parts);
        }
        bool hasForked = false;
        for (int left = forks < 4 ? random.below(4) + extra : 0; left > 0; --left)
            if (const Pos way = anySide(random); isAlone(site, at + way, -way) && site.isAir((at + way).below())) {
                hasForked = true;
                addStem(site, at + way, parts);
                addShoot(site, random, at + way, forks + 1, parts);
            }
        if (!hasForked)
            site.set(at, flower_);
    }

    std::vector<BlockId> stems_;
    BlockId flower_;
    const BlockSet& soil_;
};

/// The obsidian pillars around the End's middle, without their crystals.
class EndSpikes {
public:
    EndSpikes(Reader& reader, const Json& json)
        : obsidian_(reader.block("obsidian")),
          bedrock_(reader.block("bedrock")),
          fire_(reader.block("fire")),
          bars_(withJoints(reader, "iron_bars", 4))
    {
        for (const Json& spike : json["spikes"].list())
            listed_.push_back({{spike.integerOr("centerX", 0), spike.integerOr("height", 0, -4064, 4064),
                                spike.integerOr("centerZ", 0)},
                               spike.integerOr("radius", 0, 0, 16),
                               spike.flagOr("guarded", false)});
        reader.current().outline.hasStamps = reader.current().outline.climbs = true;
    }

    bool place(Site& site, Random& /*random*/, Pos at) const
    {
        // The ring is small, and no other chunk should pay for its shuffle.
        if (listed_.empty() && at.atY(0).steps() > 128)
            return true;
        for (const Pillar& pillar : listed_.empty() ? ringOf(site.seed) : listed_)
            if (pillar.top.x >> 4 == at.x >> 4 && pillar.top.z >> 4 == at.z >> 4) {
                if (site.stamper != nullptr)
                    stamp(site, pillar);
                else
                    build(site, pillar);
            }
        return true;
    }

private:
    struct Pillar {
        /// This is the place above its middle.
        Pos top;
        int radius;
        bool isCaged;

        bool covers(Pos offset) const { return offset.squared() <= radius * radius + 1; }
    };

    static std::vector<Pillar> ringOf(std::uint64_t seed)
    {
        Random random = Random::legacy(Random::legacy(seed).next() & 65535);
        std::vector<Pillar> ring;
        for (const int rank : shuffled(std::array{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, random)) {
            const Heading heading = Heading::of(static_cast<double>(ring.size()) / 10);
            // The game's sine of half a turn is slightly negative.
            const int z = ring.size() == 5 ? -1 : roundDown(42 * heading.z + 0.001);
            ring.push_back(
                {{roundDown(42 * heading.x + 0.001), 76 + 3 * rank, z}, 2 + rank / 3, rank == 1 || rank == 2});
        }
        return ring;
    }

    void stamp(Site& site, const Pillar& pillar) const
    {
        Stamp whole{pillar.radius, {}};
        const StampRun run{static_cast<std::int16_t>(site.minY()), static_cast<std::int16_t>(pillar.top.y - 1),
                           obsidian_};
        for (const Pos offset : Box::square(pillar.radius))
            whole.columns.push_back({{}, pillar.covers(offset) ? run : StampRun()});
        site.stamper->draw(whole, pillar.top.atY(0));
    }

    void build(Site& site, const Pillar& pillar) const
    {
        site.spend();
        for (const Pos offset : Box::square(pillar.radius))
            for (Pos at = (pillar.top + offset).atY(site.minY()); at.y <= pillar.top.y + 10; ++at.y)
                if (const bool isInside = pillar.covers(offset) && at.y < pillar.top.y; isInside || at.y > 65)
                    site.set(at, isInside ? obsidian_ : air);
        site.set(pillar.top, bedrock_);
        site.set(pillar.top.above(), fire_);
        if (pillar.isCaged)
            addCage(site, pillar.top);
    }

    void addCage(Site& site, Pos middle) const
    {
        for (const Pos at : Box({-2, 0, -2}, {2, 3, 2})) {
            constexpr std::size_t northAndSouth = 5;
            const std::size_t joints = (std::abs(at.x) == 2 || at.y == 3 ? northAndSouth : 0) |
                                       (std::abs(at.z) == 2 || at.y == 3 ? northAndSouth << 1 : 0);
            std::size_t inward = 0;
            for (int way = 0; way < 4; ++way)
                inward |= at.x * sides[way].x + at.z * sides[way].z == 2 ? 0 : std::size_t{1} << way;
            if (joints != 0)
                site.set(middle + at, bars_[joints & inward]);
        }
    }

    BlockId obsidian_, bedrock_, fire_;
    std::vector<BlockId> bars_;
    std::vector<Pillar> listed_;
};

} // namespace

FeatureKinds endKinds()
{
    static constexpr auto kinds = std::to_array<Kind<Grow>>({
        {"end_island", readIsland},
        {"chorus_plant", readAs<ChorusPlant>},
        {"end_spike", readAs<EndSpikes>},
    });
    return kinds;
}

} // namespace terrane::worldgen::features
