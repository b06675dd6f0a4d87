#include "base/text.hpp"
#include "support/flat_world.hpp"
#include "support/operations.hpp"
#include "world/check.hpp"
#include "world/copy.hpp"

#include <thread>

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(world_suite, FlatWorld)

BOOST_AUTO_TEST_CASE(an_unknown_block_is_kept_exactly)
{
    const std::string odd = "mod:it's\"odd\";--[a=b]";
    fill({{0, 70, 0}, {0, 70, 0}}, odd);
    opened.reset();
    BOOST_TEST(stateAt({0, 70, 0}) == odd);
}

BOOST_AUTO_TEST_CASE(edits_outlive_a_change_of_generator_even_where_they_changed_nothing)
{
    const std::uint64_t untouched = count(area).digest;
    fill({{0, 63, 0}, {0, 63, 0}}, "grass_block");
    fill({{1, 80, 0}, {1, 80, 0}}, "air");
    BOOST_TEST(count(area).digest == untouched);

    valueOrThrow(changeRecipe(world(), {{}, {}, {"ground=100"}}, shippedGenerators()));
    BOOST_TEST(stateAt({0, 63, 0}) == "minecraft:grass_block");
    BOOST_TEST(stateAt({1, 80, 0}) == "minecraft:air");
    BOOST_TEST(stateAt({2, 80, 0}) == "minecraft:stone");

    opened.reset();
    BOOST_TEST(world().state().history.undoLabel == "Change Settings: ground to 100");
    valueOrThrow(world().undo());
    BOOST_TEST((world().state().recipe == recipeOf("flat")));
}

BOOST_AUTO_TEST_CASE(later_layers_cover_earlier_ones_until_hidden)
{
    const Box spot{{3, 70, 3}, {3, 70, 3}};
    const std::string name = "'); DROP TABLE chunks; -- \"屋根\"";
    valueOrThrow(addLayer(world(), name));
    fill(spot, "glass");
    fill(spot, "bricks", "Edits");
    BOOST_TEST(stateAt(spot.min) == "minecraft:glass");
    valueOrThrow(showLayer(world(), name, false));
    BOOST_TEST(stateAt(spot.min) == "minecraft:bricks");
    BOOST_TEST(failsWith(fillBox(world(), spot, Block(), name), "is hidden"));
    BOOST_TEST(failsWith(addLayer(world(), name), "already"));
    opened.reset();
    BOOST_TEST(world().state().layers.back().name == name);
}

BOOST_AUTO_TEST_CASE(an_action_that_fails_leaves_no_trace_and_keeps_redo)
{
    fill(area, "sand");
    valueOrThrow(world().undo());
    const std::uint64_t before = count(area).digest;
    BOOST_TEST(failsWith(world().perform("Half",
                                         [](Action& action) {
                                             action.setChunkBlob(1, {0, 2, 0}, action.save({Chunk(block("stone"))}));
                                             throwError(ErrorCode::Invalid, "changed my mind");
                                         }),
                         "changed my mind"));
    BOOST_TEST(count(area).digest == before);
    valueOrThrow(world().redo());
    BOOST_TEST(count(area).blocks.at("minecraft:sand") == area.volume());
}

BOOST_AUTO_TEST_CASE(forgotten_steps_give_their_space_back)
{
    fill(area, "sand");
    const auto blobs = [&] { return present(database().integer("SELECT count(*) FROM blobs")); };
    const std::int64_t kept = blobs();
    fill(area.grownBy(-3), "bricks");
    BOOST_TEST(blobs() > kept + 1);
    valueOrThrow(world().undo());
    fill({{900, 0, 0}, {900, 0, 0}}, "glass");
    BOOST_TEST(blobs() == kept + 1);
    BOOST_TEST(checkWorld(folder).empty());
}

BOOST_AUTO_TEST_CASE(the_history_drops_its_oldest_steps_and_never_the_newest)
{
    world().limitHistory({.steps = 3});
    for (int y = 70; y < 76; ++y)
        fill({{0, y, 0}, {0, y, 0}}, "sand");
    BOOST_TEST(world().state().history.undoSteps == 3);
    valueOrThrow(world().travelTo(0));
    BOOST_TEST(count(area).blocks.at("minecraft:sand") == 3);

    world().limitHistory({.bytes = 1});
    fill(area.grownBy(-1), "bricks");
    const std::uint64_t before = count(area).digest;
    fill(area.grownBy(-2), "glass");
    BOOST_TEST(world().state().history.undoSteps == 1);
    valueOrThrow(world().undo());
    BOOST_TEST(count(area).digest == before);
    BOOST_TEST(checkWorld(folder).empty());
}

BOOST_AUTO_TEST_CASE(layers_are_renamed_reordered_merged_and_deleted_and_all_of_it_undoes)
{
    const auto names = [&] { return joined(world().state().layers | std::views::transform(&Layer::name)); };
    fill({{0, 70, 0}, {1, 70, 0}}, "bricks");
    valueOrThrow(addLayer(world(), "Top"));
    fill({{1, 70, 0}, {40, 70, 0}}, "glass");
    const std::int64_t built = world().state().history.current;
    const std::uint64_t digest = count(area).digest;

    valueOrThrow(renameLayer(world(), "Top", " Roof "));
    BOOST_TEST(failsWith(renameLayer(world(), "Roof", "Edits"), "already"));
    valueOrThrow(moveLayer(world(), "Roof", 0));
    BOOST_TEST(names() == "Roof, Edits");
    BOOST_TEST(stateAt({1, 70, 0}) == "minecraft:bricks");
    const std::uint64_t reordered = count(area).digest;
    BOOST_TEST(failsWith(mergeLayerDown({world(), *land()}, "Roof"), "none beneath"));
    valueOrThrow(mergeLayerDown({world(), *land()}, "Edits"));
    BOOST_TEST(names() == "Roof");
    BOOST_TEST(count(area).digest == reordered);
    BOOST_TEST(failsWith(deleteLayer(world(), "Roof"), "only layer"));
    valueOrThrow(addLayer(world(), "Empty"));
    valueOrThrow(deleteLayer(world(), "Roof"));
    BOOST_TEST(count({{0, 70, 0}, {40, 70, 0}}).nonAir == 0);

    valueOrThrow(world().travelTo(built));
    BOOST_TEST(names() == "Edits, Top");
    BOOST_TEST(count(area).digest == digest);
    BOOST_TEST(checkWorld(folder).empty());
}

BOOST_AUTO_TEST_CASE(a_copy_is_a_world_with_its_history_and_a_cancelled_one_is_nothing)
{
    fill(area, "sand");
    const std::stop_source stop;
    stop.request_stop();
    const auto snapshot = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
    fill(area, "glass"); // The copy is of the world as it was.
    BOOST_TEST(failsWith(copyWorld(*snapshot, root / "copy", {.stop = stop.get_token()}), "cancelled"));
    BOOST_TEST(!std::filesystem::exists(root / "copy"));
    BOOST_TEST(!copyWorld(*snapshot, folder).has_value());
    valueOrThrow(copyWorld(*snapshot, root / "copy"));
    folder = root / "copy";
    opened.reset();
    BOOST_TEST(count(area).blocks.at("minecraft:sand") == area.volume());
    valueOrThrow(world().undo());
    BOOST_TEST(!count(area).blocks.contains("minecraft:sand"));
}

BOOST_AUTO_TEST_CASE(a_snapshot_does_not_see_later_actions_and_a_live_reader_does)
{
    const auto snapshot = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
    const auto live = valueOrThrow(WorldReader::open(folder, WorldReader::View::Live));
    fill(area, "sand");
    BOOST_TEST(valueOrThrow(snapshot->editsIn({0, 0}, *land())).edits.empty());
    BOOST_TEST(valueOrThrow(live->editsIn({0, 0}, *land())).edits.size() == 2U);
}

// A reader briefly takes the write lock when it finds the write-ahead log's index half written.
BOOST_AUTO_TEST_CASE(an_action_waits_for_a_lock_that_is_briefly_held)
{
    Database other = database();
    other.runScript("BEGIN IMMEDIATE");
    const std::jthread release([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        other.runScript("ROLLBACK");
    });
    fill(area, "sand");
    BOOST_TEST(stateAt(area.min) == "minecraft:sand");
}

BOOST_AUTO_TEST_CASE(the_digest_follows_content_and_not_place)
{
    const auto build = [&](glm::ivec3 origin, int windowY) {
        fill({origin, origin + glm::ivec3(40, 45, 3)}, "bricks");
        fill({origin + glm::ivec3(7, windowY, 0), origin + glm::ivec3(9, windowY + 2, 3)}, "glass");
        return count({origin - 2, origin + 50}).digest;
    };
    const std::uint64_t house = build({0, 70, 0}, 20);
    BOOST_TEST(build({-29'999'001, 131, 517}, 20) == house);
    BOOST_TEST(build({200, 70, 0}, 21) != house);
}

BOOST_AUTO_TEST_CASE(a_generator_id_that_is_a_path_is_refused)
{
    Recipe recipe = world().state().recipe;
    recipe.generator = "../../elsewhere";
    BOOST_TEST(failsWith(world().perform("Stray", [&](Action& action) { action.setRecipe(recipe); }), "is no recipe"));
}

BOOST_AUTO_TEST_CASE(check_finds_damage_in_the_history_too)
{
    fill({{0, 70, 0}, {1, 71, 1}}, "sand");
    valueOrThrow(world().undo());
    database().run("UPDATE blobs SET data = data || x'00' WHERE id = (SELECT max(id) FROM blobs)");
    const auto problems = checkWorld(folder);
    BOOST_TEST_REQUIRE(problems.size() == 1U);
    BOOST_TEST(mentions(problems[0], "does not match its checksum"));
    database().run("DELETE FROM blobs WHERE id = (SELECT max(id) FROM blobs)");
    BOOST_TEST(mentions(checkWorld(folder).at(0), "missing"));
}

BOOST_AUTO_TEST_SUITE_END()
