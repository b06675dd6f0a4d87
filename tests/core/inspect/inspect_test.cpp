#include "generate/biomes.hpp"
#include "inspect/generator_profile.hpp"
#include "inspect/land_statistics.hpp"
#include "inspect/section.hpp"
#include "inspect/themed_map.hpp"
#include "lod/far_landscape.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Land that rises one in one from y = 0 at x = 0 to y = 100, with sea up to y = 24 and a tunnel along z = 5.
struct RampLand : Scratch {
    std::unique_ptr<PluginHost> host;

    RampLand()
    {
        save(root / "ramp/ramp.lua", R"(
local function slowly(count) local sum = 0 for at = 1, count do sum = sum + at % 7 end return sum end
return { id = "ramp", settings = { { key = "lift", default = 0, min = 0, max = 9 }, { key = "slow", default = false } },
    create = function(world)
        local stone, water, south = world:block "stone", world:block "water", world:field "south"
        local low, high = world:biome "minecraft:beach", world:biome "minecraft:meadow"
        return function(tile)
            local xs, zs = tile:points()
            tile:layers(0, 24, water)
            for at = 1, 1024 do
                tile:fill(at, -64, math.max(0, math.min(xs[at], 100)) + (zs[at] >= 0 and world.settings.lift or 0), stone)
                tile:biome(at, xs[at] < 75 and low or high)
            end
            if not tile.surface_only then tile:box(-1e6, -20, 5, 1e6, -18, 5, 0) end
            tile:show(south, zs)
            if world.settings.slow and tile.x >= 0 then assert(slowly(3e5) > 0) end
        end
    end })");
        host = std::make_unique<PluginHost>(std::array{root / "ramp", shippedFolder()}, hostPaths());
    }

    std::shared_ptr<const Generator> land(std::vector<std::string> settings = {}) const
    {
        return start(recipeOf("ramp", 1, std::move(settings), {}, host->generators()), host->generators());
    }
    /// Each pixel is a column, from x = 0 and z = -50.
    static ThemedMap mapOf(const Generator& generator, const MapTheme& theme)
    {
        return valueOrThrow(drawThemedMap(generator, {{50, 0}, 50, 100}, theme, {Executor(2)}));
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(inspect_suite, RampLand)

BOOST_AUTO_TEST_CASE(statistics_count_every_column_of_a_small_square)
{
    const LandStatistics found = LandStatistics::of(*land(), {50, 0}, 50, 1024, {Executor(2)});
    BOOST_TEST((found.biomes == decltype(found.biomes){{"minecraft:beach", 0.75}, {"minecraft:meadow", 0.25}}));
    BOOST_TEST((found.lowest == 0 && found.highest == 99 && found.meanHeight == 49.5 && found.water == 0.24));
    BOOST_TEST_REQUIRE(found.histogram.size() == 25U);
    BOOST_TEST((found.histogram.back().low == 96 && found.histogram.back().high == 99 &&
                found.histogram.back().share == 0.04));
    BOOST_TEST(std::abs(LandStatistics::of(*land(), {75, 0}, 50'000, 200, {}).biomes.front().second - 0.5) < 0.01);
    BOOST_TEST(LandStatistics::of(*start(recipeOf("void")), {}, 10, 10, {}).histogram.empty());
}

BOOST_AUTO_TEST_CASE(each_theme_colours_the_columns_as_its_legend_says)
{
    using enum MapTheme::Kind;
    const auto generator = land();
    const auto shaded = [](Colour colour) { return hillShaded(colour, 0.25f); };
    const ThemedMap slope = mapOf(*generator, {Slope});
    BOOST_TEST(slope.pixels[5050] == present(slope.legend.ramp).colourOf(45));
    const ThemedMap height = mapOf(*generator, {Height});
    BOOST_TEST((present(height.legend.ramp) == Ramp{0, 99} && height.pixels[5030] == shaded(Ramp{0, 99}.colourOf(30))));
    const ThemedMap biome = mapOf(*generator, {Biome});
    BOOST_TEST((biome.legend.entries.size() == 2 && biome.legend.entries[0].first == "beach"));
    BOOST_TEST((biome.pixels[74] == shaded(colourOfBiome("minecraft:beach")) &&
                biome.pixels[75] == shaded(biome.legend.entries[1].second)));
    const ThemedMap field = mapOf(*generator, {Field, "south", Ramp{-50, 50}});
    BOOST_TEST(field.pixels[7510] == shaded(Ramp{-50, 50}.colourOf(25)));
    BOOST_TEST(
        failsWith(drawThemedMap(*generator, {{}, 9, 9}, {Field, "north"}, {}), "has no field \"north\"; it has south"));

    const ThemedMap difference = mapOf(*land({"lift=6"}), {Difference, {}, {}, generator});
    const Ramp rises = present(difference.legend.ramp);
    BOOST_TEST((rises.high == 6 && difference.pixels[2050] == shaded(rises.colourOf(0)) &&
                difference.pixels[8050] == shaded(rises.colourOf(6))));
}

BOOST_AUTO_TEST_CASE(a_ramp_ignores_a_few_wild_values_and_those_that_are_missing)
{
    std::vector<float> values(std::from_range, std::views::iota(0, 1000));
    values.append_range(std::array{1e30f, std::nanf(""), -HUGE_VALF});
    BOOST_TEST((Ramp::over(values) == Ramp{2, 998}));
    BOOST_TEST(
        (Ramp{0, 1}.colourOf(std::nanf("")) == Ramp::noValue && Ramp{3, 3}.colourOf(3) == Ramp{0, 1}.colourOf(0.5)));
}

BOOST_AUTO_TEST_CASE(a_section_shows_caves_and_edits_along_any_line)
{
    const auto generator = land();
    World world = valueOrThrow(World::create(folder, generator->recipe()));
    valueOrThrow(fillBox(world, {{60, 200, 45}, {60, 200, 45}}, block("gold_block")));
    const SectionPicture section =
        SectionPicture::of(*generator, &world.reader(), {{60, 45}, {0, -35}}, false, {Executor(2)});
    BOOST_TEST_REQUIRE((section.width() == 101 && section.rows() == 384));
    const auto colourAt = [&](int column, int y) { return section.pixels[section.indexOf(column, y)]; };
    const Colour stone = generator->looks().of(block("stone")).colour;
    BOOST_TEST((section.blocks[section.indexOf(0, 200)] == block("gold_block")));
    BOOST_TEST((colourAt(50, 31) == SectionPicture::sky && colourAt(50, 30) == stone)); // This is the column at 30,5.
    BOOST_TEST((colourAt(50, -19) == SectionPicture::cave && colourAt(48, -19) == stone));
    BOOST_TEST((section.blocks[section.indexOf(100, 24)] == block("water")));
    BOOST_TEST(
        (colourAt(0, 199) == blend(SectionPicture::sky, SectionPicture::cave, 1.f / 24))); // It is under the gold.
    BOOST_TEST(SectionPicture::of(*generator, nullptr, {{5, 5}, {5, 5}}, true, {}).width() == 1);
    BOOST_TEST(failsWith(attempt([&] { return SectionPicture::of(*generator, nullptr, {{}, {20'000, 0}}, false, {}); }),
                         "may be 16383 m"));
}

BOOST_AUTO_TEST_CASE(a_profile_names_the_functions_of_a_script_and_the_zones_of_a_library)
{
    const GeneratorProfile script =
        GeneratorProfile::of(valueOrThrow(host->generators().named("ramp")), land({"slow=true"})->recipe(), 1, 1, {});
    // ThreadSanitizer holds the profiler's signals back until the script calls compiled code.
#ifndef __SANITIZE_THREAD__
    BOOST_TEST(mentions(joined(script.functions | std::views::keys), "slowly (ramp.lua:2)"));
#endif
    const GeneratorProfile library =
        GeneratorProfile::of(valueOrThrow(shippedGenerators().named("terrain")), recipeOf("terrain"), 1, 0.1, {});
    for (const char* zone : {"caves", "landform"})
        BOOST_TEST(std::ranges::contains(library.functions | std::views::keys, zone));
    for (const GeneratorProfile& profile : {script, library})
        BOOST_TEST(std::abs(std::ranges::fold_left(profile.functions | std::views::values, 0.0, std::plus()) - 1) <
                   1e-9);
}

BOOST_AUTO_TEST_SUITE_END()
