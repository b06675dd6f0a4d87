#include "services.hpp"

#include <terrane/climate.hpp>
#include <terrane/density.hpp>
#include <terrane/generator.hpp>

namespace sdk = terrane::sdk;

struct LuaSpline : sdk::Spline {};
struct LuaClimate : sdk::Climate {};
struct LuaDensity : sdk::Density {};
struct LuaMask : sdk::VoxelMask {};

namespace lua {
namespace {

/// An exception cannot pass through compiled Lua.
bool succeeds(LuaStore* store, const auto& work) noexcept
{
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        store->problem = error.what();
        return false;
    }
}

template <class Kept>
Kept* keep(LuaStore* store, std::vector<std::shared_ptr<void>>& list, const auto& make)
{
    const bool isMade = succeeds(store, [&] { list.push_back(std::make_shared<Kept>(Kept{make()})); });
    return isMade ? static_cast<Kept*>(list.back().get()) : nullptr;
}

LuaSpline* makeSpline(LuaStore* store, std::size_t count, const double* x, const double* y, const double* slopes,
                      bool straight)
{
    return keep<LuaSpline>(store, store->lasting, [&] {
        std::vector<sdk::Spline::Point> points;
        points.reserve(count);
        for (std::size_t at = 0; at < count; ++at)
            points.push_back({x[at], y[at], std::isnan(slopes[at]) ? std::nullopt : std::optional(slopes[at])});
        return sdk::Spline(points, straight ? sdk::Spline::Shape::Straight : sdk::Spline::Shape::Smooth);
    });
}

LuaClimate* makeClimate(LuaStore* store, std::size_t biomes, std::size_t measures, const float* ends)
{
    return keep<LuaClimate>(store, store->lasting, [&] {
        std::vector<sdk::Climate::Zone> zones(biomes);
        for (std::uint32_t biome = 0; biome < biomes; ++biome) {
            zones[biome].biome = biome;
            for (std::size_t measure = 0; measure < measures; ++measure, ends += 2)
                zones[biome].ranges.push_back({ends[0], ends[1]});
        }
        return sdk::Climate(zones);
    });
}

bool choose(LuaStore* store, const LuaClimate* climate, std::size_t measures, std::size_t count, const float* values,
            std::uint32_t* out)
{
    return succeeds(store, [&] {
        std::vector<std::span<const float>> lists(measures);
        for (std::size_t measure = 0; measure < measures; ++measure)
            lists[measure] = {values + measure * count, count};
        climate->choose(lists, {out, count});
    });
}

LuaDensity* makeDensity(LuaStore* store, std::size_t count, const double* x, const double* z, const double* low,
                        const double* high, int cellWidth, int cellHeight)
{
    return keep<LuaDensity>(store, store->passing, [&] {
        return sdk::Density({x, count}, {z, count}, {low, count}, {high, count}, {cellWidth, cellHeight});
    });
}

bool fillMask(LuaStore* store, const TerraneTileRequest* request, TerraneTile* table, const LuaMask* mask,
              std::size_t count, const TerraneBlock* blocks, TerraneBlock from)
{
    return succeeds(store, [&] {
        sdk::Tile tile(*request, *table);
        if (count == 1)
            tile.fill(*mask, *blocks, from);
        else
            tile.fill(*mask, {blocks, count}, from);
    });
}

constexpr LuaServices table{
    .noise = &sdk::detail::hostNoise,
    .problem = [](const LuaStore* store) { return store->problem.c_str(); },
    .seed = [](const TerraneSetup* setup,
               const char* purpose) { return sdk::Setup(*setup, sdk::detail::hostNoise).seed(purpose); },
    .random = [](std::uint64_t seed, int x, int z, int index) -> double {
        return sdk::Random(seed, x, z, index).unit();
    },
    .random_list = [](std::uint64_t seed, std::size_t count, const double* x, const double* z, const double* index,
                      float* out) { sdk::randomUnits(seed, {x, count}, {z, count}, {index, count}, {out, count}); },
    .sample_image = [](const TerraneImage* image, std::size_t count, const double* x, const double* y,
                       float* out) { sdk::Image(*image).sample({x, count}, {y, count}, {out, count}); },
    .make_spline = makeSpline,
    .spline_at = [](const LuaSpline* spline, double x) { return (*spline)(x); },
    .apply_spline = [](const LuaSpline* spline, std::size_t count,
                       double* values) { spline->apply(std::span(values, count)); },
    .make_climate = makeClimate,
    .choose = choose,
    .make_density = makeDensity,
    .points =
        [](LuaDensity* density, LuaPoints* out) {
            *out = {density->values().size(), density->x().data(), density->y().data(), density->z().data(),
                    density->values().data()};
        },
    .add_values = [](LuaDensity* density, const float* values,
                     float weight) { density->add({values, density->values().size()}, weight); },
    .map_density = [](LuaDensity* density, const LuaSpline* spline) { density->map(*spline); },
    .sample_density = [](LuaStore* store, const LuaDensity* density, std::size_t count, const double* y,
                         float* out) { return succeeds(store, [&] { density->sample({y, count}, {out, count}); }); },
    .above =
        [](LuaStore* store, const LuaDensity* density, double threshold) {
            return keep<LuaMask>(store, store->passing, [&] { return density->above(threshold); });
        },
    .ground =
        [](LuaStore* store, const LuaDensity* density) {
            return keep<LuaMask>(store, store->passing, [&] { return density->ground(); });
        },
    .skin = [](LuaStore* store, const LuaMask* mask,
               int depth) { return keep<LuaMask>(store, store->passing, [&] { return mask->skin(depth); }); },
    .tops =
        [](const LuaMask* mask, int* out) {
            for (std::size_t place = 0; place < mask->places(); ++place)
                out[place] = mask->top(place);
        },
    .runs =
        [](const LuaMask* mask, std::size_t place, std::size_t* count) {
            *count = mask->runs(place).size();
            return reinterpret_cast<const int*>(mask->runs(place).data());
        },
    .fill_mask = fillMask,
};

} // namespace

const LuaServices& services()
{
    return table;
}

} // namespace lua
