#include "noise/noise.hpp"
#include "support/checks.hpp"

#include <hwy/highway.h>
#include <terrane/noise.hpp>
#include <terrane/random.hpp>

#include <set>

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Random points. The default count is odd, so that the last batch of every vector width is short.
struct Points {
    std::vector<double> x, y, z;

    Points(double origin, double spacing, int count = 1001)
    {
        SeededRandom rng(5);
        for (int point = 0; point < count; ++point)
            for (auto* axis : {&x, &y, &z})
                axis->push_back(origin + spacing * rng.between(-1000, 1000));
    }
};

std::vector<float> sampled(const sdk::NoiseOptions& options, const Points& points, bool threeD)
{
    const sdk::Noise noise(noiseTable(), 7, options);
    std::vector<float> values(points.x.size());
    if (threeD)
        noise.sample(points.x, points.y, points.z, values);
    else
        noise.sample(points.x, points.z, values);
    return values;
}

/// Returns the bits of every function's results, near and far.
std::vector<std::uint64_t> everyResult()
{
    std::vector<double> all;
    for (const double origin : {0.0, 30'000'000.0, -30'000'000.0}) {
        Points points(origin, 0.37);
        for (std::uint32_t variant = 0; variant < 16; ++variant)
            all.append_range(sampled({.wavelength = 31, .octaves = 3, .kind = variant % 4, .fractal = variant / 4 % 2},
                                     points, variant >= 8));
        const sdk::Noise noise(noiseTable(), 9, {.wavelength = 50, .octaves = 4});
        std::vector<float> height(points.x.size());
        std::vector<float> slopeX = height;
        std::vector<float> slopeZ = height;
        noise.sampleWithSlope(points.x, points.z, height, slopeX, slopeZ);
        noise.erode(points.x, points.z, std::vector(height.size(), 40.0f), height, slopeX, slopeZ);
        noise.warp(20, points.x, points.z);
        noise.warp(20, points.x, points.y, points.z);
        for (const auto& values : {height, slopeX, slopeZ})
            all.append_range(values);
        for (const auto& values : {points.x, points.y, points.z})
            all.append_range(values);
    }
    return all | std::views::transform([](double value) { return std::bit_cast<std::uint64_t>(value); }) |
           std::ranges::to<std::vector>();
}

double rootMeanSquare(std::span<const float> values)
{
    return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) /
                     static_cast<double>(values.size()));
}

} // namespace

BOOST_AUTO_TEST_SUITE(noise_suite)

BOOST_AUTO_TEST_CASE(every_instruction_set_gives_the_same_bits)
{
    const auto expected = everyResult();
    std::set<const void*> tables;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        tables.insert(&noiseTable());
        BOOST_TEST((everyResult() == expected), hwy::TargetName(target));
    }
    hwy::SetSupportedTargetsForTest(0);
    BOOST_TEST(tables.size() >= 2U);

    std::uint64_t digest = 0;
    for (const std::uint64_t bits : expected)
        digest = sdk::scramble(digest + bits);
    BOOST_TEST(digest == 9545713435485964902U); // The output of noise/1 must never change.
}

BOOST_AUTO_TEST_CASE(levels_give_the_same_bits_as_single_points)
{
    const Points places(-29'999'000, 0.4, 37);
    std::vector<double> heights = Points(0, 0.05, 45).y;
    std::ranges::sort(heights.begin(), heights.begin() + 30);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
        for (std::uint32_t variant = 0; variant < 8; ++variant) {
            hwy::SetSupportedTargetsForTest(target);
            const sdk::NoiseOptions options{
                .wavelength = 31, .octaves = 3, .kind = variant % 4, .fractal = variant / 4};
            std::vector<float> expected;
            for (Points level = places; const double height : heights) {
                std::ranges::fill(level.y, height);
                expected.append_range(sampled(options, level, true));
            }
            std::vector<float> values(expected.size(), 9);
            sdk::Noise(noiseTable(), 7, options).sampleLevels(places.x, places.z, heights, values);
            BOOST_TEST((values == expected), hwy::TargetName(target) << ", variant " << variant);
        }
    hwy::SetSupportedTargetsForTest(0);
}

BOOST_AUTO_TEST_CASE(a_point_does_not_depend_on_its_batch)
{
    Points points(1234, 1.5, 37);
    const auto together = sampled({.octaves = 4}, points, true);
    for (auto* axis : {&points.x, &points.y, &points.z})
        std::ranges::reverse(*axis);
    BOOST_TEST(std::ranges::equal(sampled({.octaves = 4}, points, true), together | std::views::reverse));
}

BOOST_AUTO_TEST_CASE(it_is_as_smooth_and_as_varied_at_the_edge_of_the_world)
{
    constexpr double nudge = 0.01; // At the world's edge, floats are 2 m apart.
    for (const bool threeD : {false, true}) {
        std::vector<double> spreads;
        std::vector<double> slopes;
        for (const double origin : {0.0, 30'000'000.0}) {
            Points points(origin, 0.731, 20'000);
            const auto values = sampled({.wavelength = 4}, points, threeD);
            for (double& x : points.x)
                x += nudge;
            auto changes = sampled({.wavelength = 4}, points, threeD);
            std::ranges::transform(changes, values, changes.begin(), std::minus());
            BOOST_TEST(std::ranges::max(changes) < 3 * nudge / 4);
            spreads.push_back(rootMeanSquare(values));
            slopes.push_back(rootMeanSquare(changes));
        }
        BOOST_TEST(spreads[0] > 0.2);
        BOOST_TEST(spreads[1] == spreads[0], boost::test_tools::tolerance(0.03));
        BOOST_TEST(slopes[1] == slopes[0], boost::test_tools::tolerance(0.03));
    }
}

BOOST_AUTO_TEST_CASE(each_kind_keeps_to_its_range_and_uses_it)
{
    for (std::uint32_t variant = 0; variant < 16; ++variant) {
        const sdk::NoiseOptions options{.wavelength = 9, .kind = variant % 4, .fractal = variant / 4 % 2};
        const bool signedValues = options.fractal == TERRANE_FRACTAL_RIDGED || options.kind == TERRANE_NOISE_GRADIENT ||
                                  options.kind == TERRANE_NOISE_CELL_VALUE;
        const auto [lowest, highest] = std::ranges::minmax(sampled(options, Points(0, 1.3, 5000), variant >= 8));
        BOOST_TEST(lowest >= (signedValues ? -1.0f : 0.0f));
        BOOST_TEST(highest <= 1.0f);
        BOOST_TEST(highest - lowest > 0.6f);
    }
}

BOOST_AUTO_TEST_CASE(slopes_are_the_derivatives_of_the_values)
{
    constexpr float nudge = 0.05f;
    const sdk::NoiseOptions options{.wavelength = 60, .octaves = 3};
    const Points points(500, 0.9, 200);
    std::array<std::vector<float>, 3> results;
    results.fill(std::vector<float>(points.x.size()));
    sdk::Noise(noiseTable(), 7, options).sampleWithSlope(points.x, points.z, results[0], results[1], results[2]);
    BOOST_TEST(results[0] == sampled(options, points, false));
    for (const int axis : {1, 2}) {
        Points moved = points;
        for (double& coordinate : axis == 1 ? moved.x : moved.z)
            coordinate += nudge;
        const auto after = sampled(options, moved, false);
        for (std::size_t at = 0; at < after.size(); ++at)
            BOOST_TEST(std::abs((after[at] - results[0][at]) / nudge - results[axis][at]) < 0.0005f);
    }
}

BOOST_AUTO_TEST_CASE(gullies_run_down_a_slope_and_leave_level_ground_alone)
{
    const auto eroded = [](float slope, bool alongSlope) {
        const std::vector<double> line(std::from_range, std::views::iota(0, 400));
        const std::vector<double> fixed(line.size(), 3);
        std::vector<float> height(line.size());
        std::vector<float> slopeX(line.size(), slope);
        std::vector<float> slopeZ(line.size());
        sdk::Noise(noiseTable(), 7, {.wavelength = 40})
            .erode(alongSlope ? line : fixed, alongSlope ? fixed : line, std::vector(line.size(), 5.0f), height, slopeX,
                   slopeZ);
        std::adjacent_difference(height.begin(), height.end(), height.begin());
        return rootMeanSquare(std::span(height).subspan(1));
    };
    BOOST_TEST(eroded(0, false) == 0);
    BOOST_TEST(eroded(1, false) > 3 * eroded(1, true));
}

BOOST_AUTO_TEST_SUITE_END()
