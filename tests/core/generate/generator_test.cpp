#include "base/text.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

struct FixturePlugins {
    PluginHost host{std::array<std::filesystem::path, 1>{FIXTURE_FOLDER "/good"}, hostPaths(), {.inProcess = true}};

    std::shared_ptr<const Generator> run(const std::string& id, std::vector<std::string> settings = {}) const
    {
        return start(recipeOf(id, 1, std::move(settings), {}, host.generators()), host.generators());
    }
};

} // namespace

BOOST_AUTO_TEST_SUITE(generator_suite)

BOOST_FIXTURE_TEST_CASE(a_plugin_in_plain_c_works_and_the_host_derives_its_surface, FixturePlugins)
{
    const auto generator = run("stairs");
    BOOST_TEST(generator->recipe().version == 3U);
    const Tile tile = valueOrThrow(generator->tile({.position = {-1, 0}, .step = 2}));
    BOOST_TEST(tile.at({20, -64, 0}).state() == "stairs:tread[worn=yes]");
    BOOST_TEST(generator->looks().of(tile.at({20, 40, 0})).emission == 9);

    const Surface& pond = tile.surfaces[pillarAt(1, 0)];
    BOOST_TEST((pond.ground == 2 && pond.water == 5 && pond.canopyCover == 0));
    const Surface& bush = tile.surfaces[pillarAt(20, 3)];
    BOOST_TEST((bush.ground == 40 && !bush.water && bush.canopy == block("oak_leaves") && bush.canopyHeight == 3));
    BOOST_TEST(generator->biomes()[bush.biome].id == "minecraft:plains");
    BOOST_TEST(valueOrThrow(generator->spawn()).voxel.y == 6);
}

BOOST_FIXTURE_TEST_CASE(faults_are_reported_with_the_generator_and_the_tile, FixturePlugins)
{
    BOOST_TEST(failsWith(attempt([&] { run("wayward", {"fault=refuse"}); }), "wayward cannot start: not today"));
    BOOST_TEST(failsWith(attempt([&] { run("wayward", {"fault=state"}); }), "\"no such\" is not a block"));
    BOOST_TEST(failsWith(run("wayward", {"fault=throw"})->tile({}), "wayward failed on the tile at 0,0: out of rock"));
    BOOST_TEST(failsWith(run("wayward", {"fault=block"})->tile({{2, 1}}), "64,32: it used block number 77"));
    BOOST_TEST(failsWith(run("wayward", {"fault=biome"})->tile({}), "biome number 1"));
}

BOOST_AUTO_TEST_CASE(a_library_stays_loaded_for_its_last_generator_and_no_longer)
{
    auto generator = FixturePlugins().run("wayward");
    BOOST_TEST(generator->tile({}).has_value());
    BOOST_TEST(joined(loadedPluginCopies()).contains("wayward" LIBRARY_EXTENSION));
    generator.reset();
    BOOST_TEST(!joined(loadedPluginCopies()).contains("wayward" LIBRARY_EXTENSION));
}

BOOST_AUTO_TEST_CASE(settings_are_read_as_typed_and_checked)
{
    const Settings settings = recipeOf("terrain", 1, {" Scale = +2.5 ", "CAVES=Off", "mountains=90"}).settings;
    BOOST_TEST((settings.at("scale") == SettingValue(2.5) && settings.at("caves") == SettingValue(false)));
    BOOST_TEST(toText(recipeOf("flat", 1, {"surface=Oak_Log[axis=x]"}).settings.at("surface")) ==
               "minecraft:oak_log[axis=x]");

    const auto refusal = [](const std::string& assignment) {
        return attempt([&] { recipeOf("terrain", 1, {assignment}); });
    };
    BOOST_TEST(failsWith(refusal("scale=nan"), "from 0.25 to 8"));
    BOOST_TEST(failsWith(refusal("scale=1,5"), "not \"1,5\""));
    BOOST_TEST(failsWith(refusal("mountains=1.5"), "a whole number"));
    BOOST_TEST(failsWith(refusal("caves=maybe"), "true or false"));
    BOOST_TEST(failsWith(refusal("scale"), "KEY=VALUE"));
    BOOST_TEST(failsWith(refusal("size=2"), "it has scale, land"));
}

BOOST_AUTO_TEST_CASE(a_seed_is_a_number_or_any_text)
{
    BOOST_TEST(seedFromText(" -9223372036854775808 ") == std::numeric_limits<std::int64_t>::min());
    BOOST_TEST(seedFromText("山の世界") == seedFromText("山の世界\n"));
    BOOST_TEST(seedFromText("one") != seedFromText("two"));
}

BOOST_AUTO_TEST_SUITE_END()
