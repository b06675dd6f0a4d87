#include "edit/fill.hpp"
#include "edit/layers.hpp"
#include "support/plain_voxels.hpp"
#include "world/check.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

struct FlatWorld : Scratch {
    const Box area{{-40, 40, -40}, {39, 87, 39}};
    std::optional<World> opened = orAbort(World::create(folder, recipeOf("flat")));

    World& world()
    {
        if (!opened)
            opened.emplace(orAbort(World::open(folder)));
        return *opened;
    }

    void fill(const Box& box, std::string_view state, std::string_view layer = {})
    {
        orAbort(fillBox(world(), box, block(state), layer));
    }
    Database database() const { return {folder / Store::fileName, Database::Access::Write}; }

    int differencesFrom(const Grid<Block>& expected) const
    {
        const auto reader = orAbort(WorldReader::open(folder, WorldReader::View::Snapshot));
        const auto generator = start(orAbort(reader->state()).recipe);
        int wrong = 0;
        forEachIn(area.chunks(), [&](ChunkPos at) {
            const Tile tile = orAbort(generator->tile({{at.x, at.z}}));
            const Chunk chunk =
                composeChunk(tile.chunks[at.y - tile.firstChunk], at.y, orAbort(reader->editsIn({at.x, at.z})));
            forEachIn(area.within(at), [&](glm::ivec3 local) {
                wrong += static_cast<int>(chunk.at(local) != expected[at * chunkSide + local]);
            });
        });
        return wrong;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(world_suite, FlatWorld)

BOOST_AUTO_TEST_CASE(random_edits_undo_redo_and_reopening_match_a_plain_array)
{
    orAbort(changeRecipe(world(), {"void", {}, {}}, shippedGenerators()));
    const std::array kinds{Block(), block("stone"), block("mod:it's\"odd\";--[a=b]"), block("#102030")};
    std::vector<Grid<Block>> history{Grid<Block>(area)};
    int now = 0;
    Dice dice(4);
    for (int turn = 0; turn < 80; ++turn) {
        const int choice = dice.between(0, 9);
        if (choice < 6) {
            const Box box = dice.boxWithin(area, 70);
            const Block written = dice.among(kinds);
            orAbort(fillBox(world(), box, written));
            history.erase(history.begin() + ++now, history.end());
            history.push_back(history.back());
            forEachIn(box, [&](glm::ivec3 at) { history.back()[at] = written; });
        } else if (choice < 9) {
            const int target = dice.between(std::max(now - 3, 0), static_cast<int>(history.size()) - 1);
            orAbort(target < now ? world().undo(now - target) : world().redo(target - now));
            now = target;
        } else {
            opened.reset();
        }
        BOOST_TEST_REQUIRE(differencesFrom(history[now]) == 0);
        BOOST_TEST(world().state().history.undoSteps == now + 1);
    }
    BOOST_TEST(checkWorld(folder).empty());
    orAbort(world().undo(now));
    BOOST_TEST(count(area).nonAir == 0);
}

BOOST_AUTO_TEST_CASE(edits_outlive_a_change_of_generator_even_where_they_changed_nothing)
{
    const std::uint64_t untouched = count(area).digest;
    fill({{0, 63, 0}, {0, 63, 0}}, "grass_block");
    fill({{1, 80, 0}, {1, 80, 0}}, "air");
    BOOST_TEST(count(area).digest == untouched);

    orAbort(changeRecipe(world(), {{}, {}, {"ground=100"}}, shippedGenerators()));
    BOOST_TEST(stateAt({0, 63, 0}) == "minecraft:grass_block");
    BOOST_TEST(stateAt({1, 80, 0}) == "minecraft:air");
    BOOST_TEST(stateAt({2, 80, 0}) == "minecraft:stone");

    opened.reset();
    BOOST_TEST(world().state().history.undoLabel == "Change Settings");
    orAbort(world().undo());
    BOOST_TEST((world().state().recipe == recipeOf("flat")));
}

BOOST_AUTO_TEST_CASE(later_layers_cover_earlier_ones_until_hidden)
{
    const Box spot{{3, 70, 3}, {3, 70, 3}};
    const std::string name = "'); DROP TABLE chunks; -- \"屋根\"";
    orAbort(addLayer(world(), name));
    fill(spot, "glass");
    fill(spot, "bricks", "Edits");
    BOOST_TEST(stateAt(spot.min) == "minecraft:glass");
    orAbort(showLayer(world(), name, false));
    BOOST_TEST(stateAt(spot.min) == "minecraft:bricks");
    BOOST_TEST(failsWith(fillBox(world(), spot, Block(), name), "is hidden"));
    BOOST_TEST(failsWith(addLayer(world(), name), "already"));
    opened.reset();
    BOOST_TEST(world().state().layers.back().name == name);
}

BOOST_AUTO_TEST_CASE(an_action_that_fails_leaves_no_trace_and_keeps_redo)
{
    fill(area, "sand");
    orAbort(world().undo());
    const std::uint64_t before = count(area).digest;
    BOOST_TEST(failsWith(world().perform("Half",
                                         [](Action& action) {
                                             action.setChunkBlob(1, {0, 2, 0}, action.save({Chunk(block("stone"))}));
                                             abortWith("changed my mind");
                                         }),
                         "changed my mind"));
    BOOST_TEST(count(area).digest == before);
    orAbort(world().redo());
    BOOST_TEST(count(area).blocks.at("minecraft:sand") == area.volume());
}

BOOST_AUTO_TEST_CASE(forgotten_steps_give_their_space_back)
{
    fill(area, "sand");
    const auto blobs = [&] { return present(database().integer("SELECT count(*) FROM blobs")); };
    const std::int64_t kept = blobs();
    fill(area.grownBy(-3), "bricks");
    BOOST_TEST(blobs() > kept + 1);
    orAbort(world().undo());
    fill({{900, 0, 0}, {900, 0, 0}}, "glass");
    BOOST_TEST(blobs() == kept + 1);
    BOOST_TEST(checkWorld(folder).empty());
}

BOOST_AUTO_TEST_CASE(a_snapshot_does_not_see_later_actions_and_a_live_reader_does)
{
    const auto snapshot = orAbort(WorldReader::open(folder, WorldReader::View::Snapshot));
    const auto live = orAbort(WorldReader::open(folder, WorldReader::View::Live));
    fill(area, "sand");
    BOOST_TEST(orAbort(snapshot->editsIn({0, 0})).edits.empty());
    BOOST_TEST(orAbort(live->editsIn({0, 0})).edits.size() == 2U);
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
    orAbort(world().undo());
    database().run("UPDATE blobs SET data = data || x'00' WHERE id = (SELECT max(id) FROM blobs)");
    const auto problems = checkWorld(folder);
    BOOST_TEST_REQUIRE(problems.size() == 1U);
    BOOST_TEST(mentions(problems[0], "does not match its checksum"));
    database().run("DELETE FROM blobs WHERE id = (SELECT max(id) FROM blobs)");
    BOOST_TEST(mentions(checkWorld(folder).at(0), "missing"));
}

BOOST_AUTO_TEST_SUITE_END()
