// Compares the SDK's header-only tools with plain definitions of what they should give.

#include "noise/noise.hpp"
#include "support/checks.hpp"

#include <terrane/climate.hpp>
#include <terrane/density.hpp>
#include <terrane/random.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Interpolates a noise between the corners of the cell around a voxel.
double plainDensity(const sdk::Noise& noise, glm::ivec3 voxel, sdk::DensityCells cells)
{
    const glm::dvec3 size(cells.width, cells.height, cells.width);
    const glm::dvec3 corner = glm::floor(glm::dvec3(voxel) / size);
    const glm::dvec3 share = glm::dvec3(voxel) / size - corner;
    double sum = 0;
    forEachIn(Box{{0, 0, 0}, {1, 1, 1}}, [&](glm::ivec3 offset) {
        const glm::dvec3 point = (corner + glm::dvec3(offset)) * size;
        const glm::dvec3 weight = glm::mix(1.0 - share, share, glm::dvec3(offset));
        float value = 0;
        noise.sample({&point.x, 1}, {&point.y, 1}, {&point.z, 1}, {&value, 1});
        sum += weight.x * weight.y * weight.z * value;
    });
    return sum;
}

bool maskHolds(const sdk::VoxelMask& mask, std::size_t place, int y)
{
    return std::ranges::any_of(mask.runs(place),
                               [y](sdk::VoxelMask::Run run) { return run.low <= y && y <= run.high; });
}

} // namespace

BOOST_AUTO_TEST_SUITE(toolkit_suite)

BOOST_AUTO_TEST_CASE(a_spline_passes_through_its_points_without_overshooting)
{
    const sdk::Spline curve{{-1, 5}, {0, 5}, {0.1, 80}, {2, 81}, {3, -4}};
    BOOST_TEST((curve(-9) == 5 && curve(-0.5) == 5 && curve(0.1) == 80 && curve(2) == 81 && curve(HUGE_VAL) == -4));
    std::vector<double> values;
    for (int step = -200; step <= 400; ++step)
        values.push_back(step / 100.0);
    const std::vector inputs = values;
    curve.apply(std::span(values));
    for (const auto& [x, y] : std::views::zip(inputs, values))
        BOOST_TEST(y == curve(x));
    BOOST_TEST(std::ranges::is_sorted(values | std::views::take(401)));
    BOOST_TEST(std::ranges::is_sorted(values | std::views::drop(400), std::greater()));

    BOOST_TEST(sdk::Spline({{0, 0}, {4, 2}, {6, 10}}, sdk::Spline::Shape::Straight)(5) == 6);
    BOOST_TEST((sdk::Spline{{0, 0, 0}, {2, 8, 12}}(1.5) == 1.5 * 1.5 * 1.5)); // These are the slopes of x cubed.
    BOOST_CHECK_THROW((sdk::Spline{{1, 0}, {1, 1}}), std::invalid_argument);
    BOOST_CHECK_THROW((sdk::Spline{{1, 0}}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_climate_chooses_the_first_zone_that_holds_a_place_or_else_the_nearest)
{
    const sdk::Climate climate{{7, {{0, 1}, {0, 1}}}, {8, {{0, 2}, {0, 1}}}, {9, {{5, 5}, {-HUGE_VALF, HUGE_VALF}}}};
    std::vector<float> warmth(600, 0.5f);
    std::vector<float> rain(600, 0.5f);
    std::ranges::copy(std::array{1.5f, 3.0f, 4.0f, 0.0f, -3.0f}, warmth.end() - 5);
    rain[598] = 40;
    std::vector<std::uint32_t> chosen(600);
    climate.choose({warmth, rain}, chosen);
    BOOST_TEST(std::vector(chosen.end() - 6, chosen.end()) == (std::vector<std::uint32_t>{7, 8, 8, 9, 9, 7}));
    BOOST_CHECK_THROW(climate.choose({warmth}, chosen), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_density_gives_the_voxels_of_plain_interpolation_whatever_other_places_it_has)
{
    const sdk::Noise noise(noiseTable(), 5, {.wavelength = 20, .octaves = 2});
    SeededRandom rng(3);
    int solid = 0;
    int open = 0;
    for (const sdk::DensityCells cells : {sdk::DensityCells{4, 8}, {5, 3}, {1, 1}}) {
        std::vector<double> x, z, low, high; // NOLINT(readability-isolate-declaration)
        for (int place = 0; place < 40; ++place) {
            x.push_back(rng.between(-12, 12));
            z.push_back(rng.between(-12, 12));
            low.push_back(rng.between(-400, 100) / 10.0);
            high.push_back(low.back() + rng.between(0, 4) * 11.5);
        }
        sdk::Density density(x, z, low, high, cells);
        density.add(noise, 2);
        const sdk::VoxelMask caves = density.above(0.1);
        const sdk::VoxelMask ground = density.ground();
        for (std::size_t at = 0; at < x.size(); ++at) {
            for (int y = -50; y < 70; ++y) {
                const double value = 2 * plainDensity(noise, {x[at], y, z[at]}, cells);
                const bool isBetween = y >= low[at] && y <= high[at];
                const double threshold = 2 * (y - low[at]) / (high[at] - low[at]) - 1;
                BOOST_TEST(maskHolds(caves, at, y) == (isBetween && value > 0.1));
                BOOST_TEST(maskHolds(ground, at, y) == (y <= low[at] || (isBetween && value > threshold)));
                solid += maskHolds(caves, at, y) ? 1 : 0;
                open += isBetween && !maskHolds(caves, at, y) ? 1 : 0;
            }
            sdk::Density alone({&x[at], 1}, {&z[at], 1}, {&low[at], 1}, {&high[at], 1}, cells);
            alone.add(noise, 2);
            BOOST_TEST(alone.ground().top(0) == ground.top(at));
        }
        std::vector<float> atTop(x.size());
        density.sample(high, atTop);
        for (std::size_t at = 0; at < x.size(); ++at)
            if (const double y = std::floor(high[at]); y >= low[at])
                BOOST_TEST(std::abs(atTop[at] - 2 * plainDensity(noise, {x[at], y, z[at]}, cells)) < 1e-5);
            else
                BOOST_TEST(std::isnan(atTop[at]));
    }
    BOOST_TEST((solid > 500 && open > 500));
}

BOOST_AUTO_TEST_CASE(a_skin_is_the_top_of_every_run)
{
    sdk::VoxelMask mask;
    mask.add(0, 4);
    mask.add(5, 9);
    mask.add(20, 20);
    mask.endPlace();
    mask.endPlace();
    const sdk::VoxelMask skin = mask.skin(3);
    BOOST_TEST_REQUIRE(skin.runs(0).size() == 2U);
    BOOST_TEST((skin.runs(0)[0].low == 7 && skin.runs(0)[1].low == 20 && skin.top(0) == 20));
    BOOST_TEST(skin.top(1) == TERRANE_NO_LEVEL);
}

BOOST_AUTO_TEST_CASE(random_numbers_in_a_list_are_those_of_each_place)
{
    const std::vector<double> x(std::from_range, std::views::iota(-20, 21));
    const std::vector<double> y(x.size(), -7);
    std::vector<float> units(x.size());
    sdk::randomUnits(9, x, y, x, units);
    for (int at = -20; at <= 20; ++at)
        BOOST_TEST(units[at + 20] == sdk::Random(9, at, -7, at).unit());
}

BOOST_AUTO_TEST_SUITE_END()
