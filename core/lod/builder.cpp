#include "lod/builder.hpp"

#include "base/profiler.hpp"
#include "lod/layer_stack.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <terrane/random.hpp>
#include <xxhash.h>

namespace terrane {
namespace {

class RegionBuilder {
public:
    RegionBuilder(const Generator& generator, int step)
        : generator_(generator), step_(step), biomeNames_(generator.biomes().size(), noName)
    {
        source_.grounds.resize(regionArea);
        source_.tints.resize(regionArea);
        source_.profileNumbers.resize(regionArea);
        nameIndexOf(Block());
    }

    void addTile(const Tile& tile, int firstCell)
    {
        const ProfileScope scope(Zone::Summarise);
        const std::vector<Slab> slabs = slabsOf(tile);
        std::vector<TerraneLodSpan> runs;
        boost::unordered_flat_map<std::uint64_t, std::uint16_t> profilesByHash(chunkArea);
        for (int pillar = 0; pillar < chunkArea; ++pillar) {
            const Surface& surface = tile.surfaces[pillar];
            const int cell = firstCell + pillar % chunkSide + regionSide * (pillar / chunkSide);
            source_.grounds[cell] = static_cast<std::int16_t>(surface.ground.value_or(TERRANE_LOD_NONE));
            // The two low bits of each channel are invisible and compress badly.
            source_.tints[cell] = (surface.tint & 0xfcfcfc) + 0x010101;
            const auto [known, isNew] = profilesByHash.emplace(hashPillar(slabs, pillar, surface), 0);
            if (isNew) {
                readRuns(slabs, pillar, runs);
                known->second = profileOf(surface, runs);
            }
            source_.profileNumbers[cell] = known->second;
        }
    }

    LodSource finish() && { return std::move(source_); }

private:
    static constexpr std::uint16_t noName = 0xffff;

    /// A slab is one chunk, or several equal uniform ones. `names` has the name index of each palette entry.
    struct Slab {
        const Chunk* chunk;
        int bottom, top;
        std::vector<std::uint16_t> names;
    };

    /// Holds a profile and its spans without padding, so that their bytes can be hashed.
    struct PackedProfile {
        TerraneLodProfile profile;
        std::array<TerraneLodSpan, TERRANE_LOD_MAX_SPANS> spans;
    };

    std::uint16_t addName(std::string_view name, const BlockLook& look)
    {
        if (looks_.size() == noName || source_.names.size() + name.size() >= TERRANE_LOD_MAX_NAME_BYTES)
            throwError(ErrorCode::TooLarge,
                       "one region of the far view has more than 65,535 block states, or 1 MiB of their names");
        source_.names.append(name.substr(0, name.find('\n'))).push_back('\n');
        looks_.push_back(look);
        return static_cast<std::uint16_t>(looks_.size() - 1);
    }

    std::uint16_t nameIndexOf(Block block)
    {
        const auto [entry, added] = blockNames_.emplace(block, 0);
        if (added)
            entry->second = addName(block.state(), generator_.looks().of(block));
        return entry->second;
    }

    /// Returns the non-empty slabs, from the top down.
    std::vector<Slab> slabsOf(const Tile& tile)
    {
        std::vector<Slab> slabs;
        for (int at = static_cast<int>(tile.chunks.size()) - 1; at >= 0; --at) {
            const int bottom = (tile.firstChunk + at) * chunkSide;
            Slab slab{&tile.chunks[at], bottom, bottom + chunkSide - 1, {}};
            for (const Block block : slab.chunk->palette()) {
                std::uint16_t name = nameIndexOf(block);
                if (looks_[name].waterlogged && !looks_[name].hasBulk())
                    name = nameIndexOf(valueOrThrow(Block::parse("water")));
                const BlockLook& look = looks_[name];
                const bool isVisible = look.hasBulk() && (!look.vegetation || step_ <= widestCellWithTrees);
                slab.names.push_back(isVisible ? name : noName);
            }
            if (slab.chunk->isUniform() && !slabs.empty() && slabs.back().names == slab.names &&
                slabs.back().bottom == slab.top + 1)
                slabs.back().bottom = bottom;
            else if (!slab.chunk->isUniform() || slab.names[0] != noName)
                slabs.push_back(std::move(slab));
        }
        return slabs;
    }

    static std::uint8_t roundedCover(const Surface& surface)
    {
        constexpr int step = 10;
        return static_cast<std::uint8_t>((surface.canopyCover + step / 2) / step * step);
    }

    /// Hashes the raw inputs of a pillar's profile. Most pillars repeat an earlier one, and need no decoding.
    static std::uint64_t hashPillar(std::span<const Slab> slabs, int pillar, const Surface& surface)
    {
        const auto pair = [](auto high, auto low) {
            return std::uint64_t{static_cast<std::uint32_t>(high)} << 32 | static_cast<std::uint32_t>(low);
        };
        std::uint64_t salt = 0;
        std::uint64_t sum = 0;
        const auto add = [&](std::uint64_t bits) { sum += sdk::scramble(bits + (salt += 0x9e3779b97f4a7c15)); };
        add(pair(surface.ground.value_or(TERRANE_LOD_NONE), surface.water.value_or(TERRANE_LOD_NONE)));
        add(pair(surface.canopy.number(), surface.canopyHeight << 8 | roundedCover(surface)));
        add(surface.biome);
        for (const Slab& slab : slabs) {
            const std::span<const VoxelBits> planes = slab.chunk->planes();
            for (std::size_t plane = 0; plane < planes.size(); plane += 2)
                add(pair(planes[plane][pillar], plane + 1 < planes.size() ? planes[plane + 1][pillar] : 0));
        }
        return sum;
    }

    static void readRuns(std::span<const Slab> slabs, int pillar, std::vector<TerraneLodSpan>& runs)
    {
        runs.clear();
        const auto add = [&](int top, int bottom, std::uint16_t name) {
            if (name == noName)
                return;
            if (!runs.empty() && runs.back().block == name && runs.back().bottom == top + 1)
                runs.back().bottom = static_cast<std::int16_t>(bottom);
            else
                runs.push_back({static_cast<std::int16_t>(top), static_cast<std::int16_t>(bottom), name});
        };
        for (const Slab& slab : slabs)
            if (slab.chunk->isUniform())
                add(slab.top, slab.bottom, slab.names[0]);
            else
                slab.chunk->forEachRunDownward(pillar, [&](int low, int high, std::uint32_t index) {
                    add(slab.bottom + high, slab.bottom + low, slab.names[index]);
                });
    }

    /// Sets the profile's top block and the light that reaches it.
    void describeGround(TerraneLodProfile& profile, int ground, std::span<const TerraneLodSpan> runs) const
    {
        int sky = 15;
        for (const TerraneLodSpan& run : runs) {
            const BlockLook& look = looks_[run.block];
            if (run.bottom <= ground) {
                profile.top_block = run.block;
                break;
            }
            if (look.form == Form::Water)
                sky = dimmedByWater(sky, run.top - run.bottom + 1);
            else
                sky = look.vegetation ? dimmedByLeaves(sky) : dimmedByRoof(sky, step_);
        }
        profile.light = static_cast<std::uint8_t>(sky * 16 + looks_[profile.top_block].emission);
    }

    std::uint16_t profileOf(const Surface& surface, std::vector<TerraneLodSpan>& runs)
    {
        const int base = surface.ground.value_or(0);
        const int floor = generator_.recipe().height.min;
        PackedProfile packed;
        TerraneLodProfile& profile = packed.profile = {};
        if (surface.ground)
            describeGround(profile, base, runs);
        profile.water = static_cast<std::int16_t>(surface.water ? *surface.water - base : TERRANE_LOD_NONE);
        std::uint16_t& biome = biomeNames_[surface.biome];
        profile.biome = biome = biome == noName ? addName(generator_.biomes()[surface.biome].id, {}) : biome;
        profile.canopy_cover = roundedCover(surface);
        if (profile.canopy_cover > 0) {
            profile.canopy_block = nameIndexOf(surface.canopy);
            profile.canopy_height = static_cast<std::uint8_t>(std::min<int>(surface.canopyHeight, 255));
        }

        simplifyLayers(runs, looks_);
        for (const TerraneLodSpan& run : runs)
            packed.spans[profile.span_count++] = {
                static_cast<std::int16_t>(run.top - base),
                static_cast<std::int16_t>(run.bottom <= floor ? TERRANE_LOD_NONE : run.bottom - base), run.block};

        const std::size_t bytes = sizeof(profile) + profile.span_count * sizeof(TerraneLodSpan);
        const auto [entry, added] =
            profileNumbers_.emplace(XXH3_64bits(&packed, bytes), static_cast<std::uint16_t>(source_.profiles.size()));
        if (added) {
            profile.first_span = static_cast<std::uint16_t>(source_.spans.size());
            source_.spans.append_range(std::span(packed.spans).first(profile.span_count));
            source_.profiles.push_back(profile);
        }
        return entry->second;
    }

    const Generator& generator_;
    int step_;
    LodSource source_;
    /// This is indexed like the names in `source_`.
    std::vector<BlockLook> looks_;
    boost::unordered_flat_map<Block, std::uint16_t> blockNames_;
    std::vector<std::uint16_t> biomeNames_;
    boost::unordered_flat_map<std::uint64_t, std::uint16_t> profileNumbers_;
};

} // namespace

Result<LodSource> buildRegion(const Generator& generator, RegionPos region, const std::stop_token& stop)
{
    return attempt([&] {
        const TracedWork work({region.sampledArea().min.x, region.sampledArea().min.y, region.cellSize()});
        RegionBuilder builder(generator, region.cellSize());
        for (int quadrant = 0; quadrant < 4 && !stop.stop_requested(); ++quadrant) {
            const int dx = quadrant % 2;
            const int dz = quadrant / 2;
            builder.addTile(
                valueOrThrow(generator.tile({{2 * region.x + dx, 2 * region.z + dz}, region.cellSize(), true}, stop)),
                chunkSide * (dx + regionSide * dz));
        }
        return std::move(builder).finish();
    });
}

std::uint64_t digestOf(const LodSource& source, RegionPos region)
{
    std::uint64_t digest = hash_value(region);
    const auto add = [&](const auto&... arrays) {
        ((digest = XXH3_64bits_withSeed(arrays.data(), std::span(arrays).size_bytes(), digest)), ...);
    };
    add(source.grounds, source.tints, source.profileNumbers, source.profiles, source.spans, source.names);
    return digest;
}

} // namespace terrane
