#include "edit/anchors.hpp"
#include "edit/draft_writer.hpp"
#include "edit/extraction.hpp"
#include "edit/fill.hpp"
#include "edit/paste.hpp"
#include "lod/edit_summaries.hpp"
#include "support/shaped_world.hpp"
#include "world/check.hpp"
#include <set>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct AnchorsFixture : ShapedWorld {
    static constexpr glm::ivec3 houseSize{7, 6, 9};

    void build(const Box& box, std::string_view state, std::string_view layer = {})
    {
        apply(fillShape("Fill", Shape::box(box), Mix(block(state))), layer);
    }

    /// Returns a clip of a hollow house with a filled chest, and undoes the edits that built it.
    std::shared_ptr<const Clip> house()
    {
        const Box box{{0, 288, 0}, glm::ivec3(0, 288, 0) + houseSize - 1};
        build(box, "bricks");
        build(box.grownBy(-1), "air");
        Patch chest = Patch::of(Shape::box({{2, 289, 2}, {2, 289, 2}}).in({0, 9, 0}), block("chest"));
        chest.attachments = {{Attachment::Kind::BlockEntity, {2, 1, 2}, {}, {}, 3700, "gold"}};
        apply({"Chest", {}, [&](const EditTarget& editTarget) { editTarget.put({0, 9, 0}, {chest}); }});
        auto clip = copy(box);
        houseDigest = count(box).digest;
        valueOrThrow(world().undo(3));
        return clip;
    }

    static Box houseOver(glm::ivec2 centre, int floor)
    {
        const glm::ivec3 corner(centre.x - houseSize.x / 2, floor, centre.y - houseSize.z / 2);
        return {corner, corner + houseSize - 1};
    }

    void pasteAnchored(const std::shared_ptr<const Clip>& clip, glm::ivec2 centre, int above = 1, bool padded = false)
    {
        apply(pasteClip(
            clip, {.corner = houseOver(centre, groundAt(centre) + above).min, .anchored = true, .padded = padded}));
    }

    bool hasHouse(glm::ivec2 centre, int above = 1)
    {
        const BlockCount counted = count(houseOver(centre, groundAt(centre) + above));
        return counted.digest == houseDigest && counted.blockEntities == 1;
    }

    std::size_t pieceCount() { return valueOrThrow(world().reader().pieces()).size(); }
    void raise(glm::ivec2 at, int by) { draw(dab(raiseBrush, at, 12, by)); }

    std::uint64_t houseDigest = 0;
};

struct ExtendedHouse : ShapedWorld {
    void checkAdditionsStayWhole(const std::function<void(const Box&, const char*)>& build)
    {
        const auto countIn = [&](const Box& box, const char* name) { return count(box).blocks[block(name).state()]; };
        build({{0, 64, 0}, {9, 69, 9}}, "bricks");
        valueOrThrow(anchorLayer({world(), *land()}, "", true));
        draw(dab(flattenBrush, {5, 5}, 400, 73));
        const Box porch{{8, 74, 2}, {13, 76, 4}};
        const Box chimney{{1, 80, 1}, {1, 84, 1}};
        const Box beam{{-60, 78, 7}, {60, 78, 7}};
        build(porch, "oak_planks");
        build(chimney, "stone_bricks");
        build(beam, "iron_block");
        BOOST_TEST(countIn(porch, "oak_planks") == porch.volume());
        BOOST_TEST(countIn(beam, "iron_block") == beam.volume());

        draw(dab(flattenBrush, {5, 5}, 400, 43));
        BOOST_TEST(countIn(porch.movedBy({0, -30, 0}), "oak_planks") == porch.volume());
        BOOST_TEST(countIn(chimney.movedBy({0, -30, 0}), "stone_bricks") == chimney.volume());
        BOOST_TEST(countIn(beam, "iron_block") == beam.volume());
        BOOST_TEST(countIn(beam.movedBy({0, -30, 0}), "iron_block") == 0);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(anchors_suite, AnchorsFixture)

BOOST_AUTO_TEST_CASE(over_random_recipes_60_houses_on_a_slope_keep_to_their_ground_and_a_fixed_layer_stays)
{
    const auto clip = house();
    use(recipeOf("terrain", 1, {"mountains=60"}));
    draw(dab(raiseBrush, {0, 0}, 300, 70));
    const auto centreOf = [](int house) { return glm::ivec2(house % 10 * 19 - 7, house / 10 * 23 - 40); };
    const auto aboveOf = [](int house) { return house % 4 == 0 ? 1 : house % 7 - 2; };
    std::set<int> levels;
    for (int house = 0; house < 60; ++house) {
        pasteAnchored(clip, centreOf(house), aboveOf(house), house % 4 == 0);
        levels.insert(groundAt(centreOf(house)));
    }
    BOOST_TEST(levels.size() > 20U);
    BOOST_TEST(pieceCount() == 60U);
    valueOrThrow(addLayer(world(), "Fixed"));
    const Box tower{{-60, 20, 0}, {-58, 300, 2}};
    build(tower, "gold_block");

    const auto check = [&] {
        const auto reader = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
        const auto generator = withCurrentLandscape(*start(world().state().recipe), *reader);
        int whole = 0;
        for (int house = 0; house < 60; ++house) {
            const Box box = houseOver(centreOf(house), present(generator->groundAt(centreOf(house))) + aboveOf(house));
            const BlockCount counted = valueOrThrow(countBlocks(*generator, *reader, box, Executor(1)));
            whole += static_cast<int>(counted.digest == houseDigest && counted.blockEntities == 1);
        }
        return whole;
    };
    SeededRandom rng(60);
    for (int turn = 0; turn < 8; ++turn) {
        use(randomRecipe(rng, turn));
        if (turn % 3 == 2)
            draw(dab(raiseBrush, centreOf(rng.between(0, 59)), 70, rng.between(-30, 10)));
        BOOST_TEST(check() == 60, "turn " << turn << ": " << check());
        BOOST_TEST(count(tower).blocks["minecraft:gold_block"] == tower.volume());
    }
    valueOrThrow(showLayer(world(), "Edits", false));
    BOOST_TEST(check() == 0);
    use(randomRecipe(rng, 0));
    valueOrThrow(showLayer(world(), "Edits", true));
    opened.reset();
    BOOST_TEST(check() == 60);
    valueOrThrow(world().undo(6));
    BOOST_TEST(check() == 60);
    BOOST_TEST(checkWorld(folder).empty());
}

BOOST_AUTO_TEST_CASE(later_edits_inside_a_piece_belong_to_it_and_those_outside_do_not)
{
    pasteAnchored(house(), {31, 31});
    raise({31, 31}, 29); // The floor is now at 93, so the house spans two chunks vertically.
    build({{31, 95, 31}, {31, 98, 31}}, "glowstone");
    build({{31, 100, 31}, {31, 102, 31}}, "glowstone");
    raise({31, 31}, 40);
    BOOST_TEST(count({{31, 135, 31}, {31, 138, 31}}).blocks["minecraft:glowstone"] == 4);
    BOOST_TEST(count({{31, 100, 31}, {31, 102, 31}}).blocks["minecraft:glowstone"] == 3);
    BOOST_TEST(count({{20, 0, 20}, {40, 200, 40}}).blocks["minecraft:glowstone"] == 7);

    const std::map<int, CellEdit> far =
        EditSummaries(valueOrThrow(WorldReader::open(folder, WorldReader::View::Live))).of({0, 0, 0}, *land());
    BOOST_TEST(far.at(31 + regionSide * 31).blocks.back().top == 138);

    apply(restoreShape(Shape::box({{20, 133, 20}, {40, 134, 40}})));
    BOOST_TEST(pieceCount() == 1U);
    BOOST_TEST(count({{20, 0, 20}, {40, 200, 40}}).blockEntities == 0);
    apply(restoreShape(Shape::box({{20, 135, 20}, {40, 200, 40}})));
    BOOST_TEST(pieceCount() == 0U);
    BOOST_TEST(checkWorld(folder).empty());
}

BOOST_AUTO_TEST_CASE(a_piece_past_the_worlds_height_is_clipped_and_loses_nothing)
{
    const auto clip = house();
    folder = root / "low";
    opened.emplace(valueOrThrow(World::create(folder, recipeOf("flat", 1, {}, {50, 100}))));
    pasteAnchored(clip, {0, 0});
    raise({0, 0}, 34);
    BOOST_TEST(count(Box{{-9, 50, -9}, {9, 100, 9}}).blocks["minecraft:bricks"] == 63 + 2 * 28);
    const auto generator = land();
    BOOST_TEST((blockAt(*WorldVoxels(*generator, world().reader()).column({0, 0}), 103) == Block()));
    BOOST_TEST(failsWith(releaseLayer({world(), *land()}, {}), "would lose blocks"));
    raise({0, 0}, -20);
    BOOST_TEST(hasHouse({0, 0}));
    use(recipeOf("void", 1, {}, {50, 100}));
    BOOST_TEST(count(houseOver({0, 0}, 64)).digest == houseDigest);
}

BOOST_AUTO_TEST_CASE(a_pad_is_level_and_bare_under_any_recipe_and_goes_with_its_piece)
{
    const auto clip = house();
    draw(dab(raiseBrush, {30, 0}, 80, 60));
    draw(dab(treesBrush, {0, 0}, 200, 1));
    const int unpadded = groundAt({4, 0});
    pasteAnchored(clip, {0, 0}, 1, true);
    BOOST_TEST(groundAt({4, 0}) < unpadded);
    SeededRandom rng(12);
    for (int turn = 0; turn < 4; ++turn) {
        use(randomRecipe(rng, turn));
        const int level = groundAt({0, 0});
        for (const glm::ivec2 corner : {glm::ivec2(-4, -5), {4, -5}, {-4, 5}, {4, 5}})
            BOOST_TEST(groundAt(corner) == level);
        BOOST_TEST(hasHouse({0, 0}));
        if (land()->guideReach() && level > 70)
            BOOST_TEST(count(houseOver({0, 0}, level + 7)).nonAir == 0);
    }
    use(recipeOf("flat"));
    valueOrThrow(showLayer(world(), "Edits", false));
    BOOST_TEST(groundAt({4, 0}) == unpadded);
}

BOOST_AUTO_TEST_CASE(a_piece_that_is_moved_or_cut_leaves_the_land_as_it_was_without_it)
{
    const auto clip = house();
    draw(dab(raiseBrush, {30, 0}, 80, 60));
    const Box origin{{-30, 40, -30}, {30, 160, 30}};
    const Box destination = origin.movedBy({200, 0, 0});
    const auto digests = [&] { return std::pair(count(origin).digest, count(destination).digest); };
    const auto untouched = digests();
    pasteAnchored(clip, {0, 0}, 1, true);
    const Box first = houseOver({0, 0}, groundAt({0, 0}) + 1);

    // A nudge overlaps the old piece, which must not catch the new blocks.
    apply(moveBox(first, {.corner = first.min + glm::ivec3(1, 0, 0), .anchored = true, .padded = true}));
    BOOST_TEST((pieceCount() == 1U && hasHouse({1, 0})));
    const Box second = houseOver({200, 0}, 64);
    apply(moveBox(first.movedBy({1, 0, 0}), {.corner = second.min, .anchored = true, .padded = true}));
    BOOST_TEST((pieceCount() == 1U && hasHouse({200, 0})));
    BOOST_TEST(digests().first == untouched.first);

    apply(cutBox(second, {}, [](const auto&) {}));
    BOOST_TEST((pieceCount() == 0U && digests() == untouched));
    BOOST_TEST(present(database().integer("SELECT count(*) FROM chunks")) == 0);
    BOOST_TEST(checkWorld(folder).empty());
}

BOOST_AUTO_TEST_CASE(a_selection_becomes_a_piece_in_one_step_without_moving)
{
    const Box all{{-40, 40, -40}, {40, 140, 40}};
    BOOST_TEST(failsWith(anchorBox({world(), *land()}, all, {}), "no edits"));
    build({{0, 64, 0}, {4, 66, 4}}, "bricks");
    build({{20, 64, 0}, {20, 66, 0}}, "stone_bricks");
    valueOrThrow(addLayer(world(), "Roofs"));
    build({{0, 67, 0}, {4, 67, 4}}, "oak_planks");
    const std::uint64_t before = count(all).digest;
    const int steps = world().state().history.undoSteps;
    valueOrThrow(anchorBox({world(), *land()}, {{-2, 63, -2}, {6, 70, 6}}, {}));
    BOOST_TEST(world().state().history.undoSteps == steps + 1);
    BOOST_TEST(count(all).digest == before);

    use(recipeOf("flat", 1, {"ground=40", "surface=sand"}));
    BOOST_TEST(stateAt({2, 43, 2}) == "minecraft:bricks");
    BOOST_TEST(stateAt({2, 44, 2}) == "minecraft:oak_planks");
    BOOST_TEST(stateAt({-2, 40, -2}) == "minecraft:sand");
    BOOST_TEST(count({{-9, 45, -9}, {40, 140, 40}}).nonAir == 3);

    // Anchoring again, with the land, makes a new piece that absorbs the old one.
    valueOrThrow(anchorBox({world(), *land()}, {{-3, 40, -3}, {7, 50, 7}}, {.withLand = true}));
    BOOST_TEST(pieceCount() == 2U);
    const std::uint64_t apart = count(all).digest;
    valueOrThrow(mergeLayerDown({world(), *land()}, "Roofs"));
    BOOST_TEST(count(all).digest == apart);
    use(recipeOf("flat", 1, {"ground=90"}));
    BOOST_TEST(stateAt({-2, 90, -2}) == "minecraft:sand");

    const std::uint64_t anchored = count(all).digest;
    valueOrThrow(releaseBox({world(), *land()}, {{0, 91, 0}, {0, 91, 0}}));
    BOOST_TEST(count(all).digest == anchored);
    use(recipeOf("flat"));
    BOOST_TEST(stateAt({2, 94, 2}) == "minecraft:oak_planks");
    BOOST_TEST(pieceCount() == 0U);
    BOOST_TEST(checkWorld(folder).empty());
}

BOOST_AUTO_TEST_CASE(anchoring_a_layer_gives_each_separate_part_its_own_anchor)
{
    const auto clip = house();
    const Shape wall = Shape::box({{-60, 64, -60}, {100, 70, 60}}).without(Shape::box({{-59, 64, -59}, {99, 70, 59}}));
    apply(fillShape("Wall", wall, Mix(block("cobblestone"))));
    for (const int x : {-32, 60})
        apply(pasteClip(clip, {houseOver({x, 0}, 64).min}));
    valueOrThrow(anchorLayer({world(), *land()}, {}, false));
    BOOST_TEST(pieceCount() == 3U);
    raise({-32, 0}, 3);
    raise({60, 0}, -9);
    BOOST_TEST((hasHouse({-32, 0}) && hasHouse({60, 0})));
    BOOST_TEST(stateAt({100, 70, 0}) == "minecraft:cobblestone");

    build({{-32, 69, 0}, {-32, 69, 0}}, "glowstone"); // This voxel is also inside the wall's box.
    raise({-32, 0}, 50);
    BOOST_TEST(stateAt({-32, 119, 0}) == "minecraft:glowstone");
    valueOrThrow(addLayer(world(), "Other"));
    valueOrThrow(deleteLayer(world(), "Edits"));
    BOOST_TEST(pieceCount() == 0U);
    BOOST_TEST(checkWorld(folder).empty());
    valueOrThrow(world().undo());
    BOOST_TEST(hasHouse({60, 0}));
}

BOOST_FIXTURE_TEST_CASE(an_edit_across_the_box_of_a_piece_stays_whole, ExtendedHouse)
{
    checkAdditionsStayWhole(
        [&](const Box& box, const char* state) { apply(fillShape("Fill", Shape::box(box), Mix(block(state)))); });
}

BOOST_FIXTURE_TEST_CASE(a_drag_across_the_box_of_a_piece_stays_whole, ExtendedHouse)
{
    checkAdditionsStayWhole([&](const Box& box, const char* state) {
        DraftWriter drag(world(), land());
        for (int x = box.min.x; x <= box.max.x; ++x) {
            const Box slice{{x, box.min.y, box.min.z}, {x, box.max.y, box.max.z}};
            valueOrThrow(drag.add(fillShape("Brush", Shape::box(slice), Mix(block(state))), {}, {}));
        }
        valueOrThrow(drag.commit({}));
    });
}

BOOST_AUTO_TEST_SUITE_END()
