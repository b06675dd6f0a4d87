#include "datapack/features/stamps.hpp"

#include "datapack/features/reading/reader.hpp"

#include <mutex>

namespace terrane::worldgen::features {
namespace {

constexpr int formCount = 64;

Random randomOfForm(int form)
{
    return Random::modern(static_cast<std::uint64_t>(form));
}

/// Adds the columns in which some writes put something solid at or above a height.
void addShade(ChunkMask& shade, const Traits& traits, std::span<const Write> writes, int footY)
{
    for (const Write& write : writes)
        if (write.y >= footY && traits.is(write.block, trait::solid))
            shade[write.z & 15] |= static_cast<std::uint16_t>(1 << (write.x & 15));
}

class LevelGround final : public Ground {
public:
    explicit LevelGround(const LandColumn& column) : column_(column) {}

    LandColumn column(int /*x*/, int /*z*/) const override { return column_; }
    BiomeId biome(Pos /*at*/) const override { return 0; }
    float trees(int /*x*/, int /*z*/) const override { return 0; }

private:
    LandColumn column_;
};

class StampedFeature {
public:
    StampedFeature(GrowForm grow, StampOptions options) : grow_(std::move(grow)), options_(std::move(options)) {}

    bool place(Site& site, Random& random, Pos foot) const
    {
        const int form = random.below(formCount);
        if ((options_.isTree && (site.isShaded(foot) || isCleared(site, foot))) ||
            (options_.canGrow && !options_.canGrow(site, foot)))
            return false;
        if (site.stamper != nullptr)
            return placeStamp(site, form, foot);
        const std::size_t first = site.writes().size();
        Random formRandom = randomOfForm(form);
        if (!grow_(site, formRandom, &random, foot))
            return false;
        if (options_.isTree)
            addShade(site.shade, site.traits, site.writes().subspan(first), foot.y);
        return true;
    }

private:
    bool placeStamp(Site& site, int form, Pos foot) const
    {
        // A stamp does not look for room, so it would show the trees that were tried inside the ground.
        if (foot.y < site.minY() || foot.y > site.maxY() || (options_.isTree && site.is(foot, trait::solid)))
            return false;
        std::call_once(made_[form], [&] { stamps_[form] = makeStamp(site.stamper->nursery(), form); });
        const Stamp& stamp = stamps_[form];
        site.spend(static_cast<int>(stamp.columns.size() / 8));
        site.stamper->draw(stamp, foot);
        if (options_.isTree)
            for (int row = 0; row < 16; ++row)
                site.shade[(row + foot.z) & 15] |= std::rotl(stamp.shade[row], foot.x & 15);
        return stamp.radius >= 0;
    }

    Stamp makeStamp(Site& site, int form) const
    {
        constexpr Pos foot{0, 64, 0};
        const LevelGround ground({.ground = foot.y - 1, .top = foot.y - 1, .earth = options_.ground});
        site.start(ground, 0, 0, foot.y - 32, foot.y + 191);
        Random random = randomOfForm(form);
        grow_(site, random, nullptr, foot);

        Stamp stamp;
        for (const Write& write : site.writes())
            stamp.radius = std::max({stamp.radius, std::abs(write.x), std::abs(write.z)});
        const int side = std::max(2 * stamp.radius + 1, 0);
        stamp.columns.resize(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
        for (const Write& write : site.writes()) {
            const BlockId block = site.get({write.x, write.y, write.z});
            if (!site.traits.is(block, trait::sturdy | trait::leaves) || (options_.isTree && write.y < foot.y))
                continue;
            StampColumn& column = stamp.columns[write.x + stamp.radius + side * (write.z + stamp.radius)];
            // One state for all distances lets the far view share its cells.
            const BlockId shown = site.traits[block].atDistance[0];
            (site.traits.is(block, trait::leaves) ? column.leaves : column.body)
                .cover({write.y, write.y, shown}, -foot.y);
        }
        addShade(stamp.shade, site.traits, site.writes(), foot.y);
        return stamp;
    }

    GrowForm grow_;
    StampOptions options_;
    mutable std::array<std::once_flag, formCount> made_;
    mutable std::array<Stamp, formCount> stamps_;
};

} // namespace

Grow withStamps(Reader& reader, GrowForm grow, StampOptions options)
{
    Outline& outline = reader.current().outline;
    outline.hasStamps = outline.climbs = true;
    outline.hasTrees |= options.isTree;
    return [feature = std::make_shared<const StampedFeature>(std::move(grow), std::move(options))](
               Site& site, Random& random, Pos foot) { return feature->place(site, random, foot); };
}

bool isCleared(const Site& site, Pos foot)
{
    const float guide = site.treeGuide(foot);
    return guide < 0 && randomAt(site.seed, foot.atY(0)).single() < -guide;
}

} // namespace terrane::worldgen::features
