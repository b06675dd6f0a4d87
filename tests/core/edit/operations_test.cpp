#include "base/text.hpp"
#include "edit/extraction.hpp"
#include "edit/flood.hpp"
#include "edit/paste.hpp"
#include "edit/sculpt.hpp"
#include "support/shaped_world.hpp"
#include "voxel/mix_pattern.hpp"
#include "world/check.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(operations_suite, FlatWorld)

BOOST_AUTO_TEST_CASE(a_mix_of_any_size_has_its_shares_and_depends_only_on_the_place)
{
    SeededRandom rng(3);
    for (const int count : {2, 3, 4, 17, 256}) {
        const auto names =
            std::views::iota(0, count) | std::views::transform([](int part) { return std::format("#{:06x}", part); });
        const Mix mix = valueOrThrow(Mix::parse(joined(names)));
        const ChunkPos at = rng.within(Box{{-900, -9, -900}, {900, 9, 900}});
        VoxelBits voxels;
        voxels.fill(~0U);
        const Chunk whole = MixPattern(mix).over(voxels, at);
        for (std::uint32_t& pillar : voxels)
            pillar = bitRange(rng.between(0, 15), rng.between(16, 31));
        const Chunk part = MixPattern(mix).over(voxels, at).canonical();
        BOOST_TEST((whole.isValid() && part.isValid()));

        std::map<Block, int> tally;
        std::vector<Block> inOrder;
        int wrong = 0;
        for (int index = 0; index < chunkArea * chunkSide; ++index) {
            const glm::ivec3 local(index >> 5 & 31, index & 31, index >> 10);
            ++tally[whole.at(local)];
            wrong += part.at(local) == (hasVoxel(voxels, local) ? whole.at(local) : Block::unwritten()) ? 0 : 1;
            if (!std::ranges::contains(inOrder, part.at(local)))
                inOrder.push_back(part.at(local));
        }
        BOOST_TEST((wrong == 0 && std::ranges::equal(inOrder, part.palette())));
        BOOST_TEST(std::ssize(tally) == count);
        const double expected = 1.0 * chunkArea * chunkSide / count;
        for (const int found : tally | std::views::values)
            BOOST_TEST(std::abs(found - expected) < 5 * std::sqrt(expected));
    }
}

BOOST_AUTO_TEST_CASE(a_mix_keeps_its_weights_however_it_is_typed)
{
    for (const char* text :
         {"70% stone, 30% oak_stairs[facing=east,half=top]", " 70%STONE,oak_stairs[half=top,facing=east], ",
          "7 % stone, 3 % oak_stairs[facing=east,half=top]"}) {
        apply(fillShape("Fill", Shape::box(area), valueOrThrow(Mix::parse(text))));
        const BlockCount counted = count(area);
        BOOST_TEST(counted.blocks.size() == 2U);
        BOOST_TEST(std::abs(counted.blocks.at("minecraft:stone") - area.volume() * 7 / 10) < area.volume() / 200);
    }
    apply(fillShape("Fill", Shape::box(area), valueOrThrow(Mix::parse("1% sand, 9% dirt, glass, bricks, 50% stone"))));
    for (const auto& [state, percent] :
         {std::pair("sand", 1), {"dirt", 9}, {"glass", 20}, {"bricks", 20}, {"stone", 50}})
        BOOST_TEST(std::abs(count(area).blocks.at(block(state).state()) - area.volume() * percent / 100) <
                   area.volume() / 300);
    BOOST_TEST(valueOrThrow(Mix::parse("70% Stone bricks, oak log [axis=x]")).text() ==
               "70% stone_bricks, 30% oak_log[axis=x]");
    BOOST_TEST(failsWith(Mix::parse("stone dirt"), "no spaces"));
    BOOST_TEST(failsWith(Mix::parse("0% stone"), "no weight above 0"));
    BOOST_TEST(failsWith(Mix::parse("100% stone, dirt"), "leave nothing"));
    BOOST_TEST(failsWith(Mix::parse(" , "), "name a block"));
    BOOST_TEST(Mix(block("stone")).with(block("#ff0000")).with(block("stone")).text() ==
               "50% stone, 50% color:#ff0000");
}

BOOST_AUTO_TEST_CASE(a_line_has_one_block_for_each_step_and_no_gap)
{
    const auto dot = [](glm::ivec3 at) { return Shape::box({at, at}); };
    BOOST_TEST(apply(fillShape("Line", Shape::swept(dot, {38, 65, -9}, {-37, 85, 30}), Mix(block("sand")))) == 76);
    for (const int x : {-37, -33, -32, -1, 0, 31, 32, 38})
        BOOST_TEST(count({{x, 64, -40}, {x, 87, 39}}).nonAir == 1);
}

BOOST_AUTO_TEST_CASE(a_foundation_ends_on_the_ground_and_needs_some)
{
    fill({{0, 64, 0}, {0, 69, 0}}, "stone");
    fill({{1, 20, 0}, {1, 63, 0}}, "water");
    fill({{2, -64, 0}, {2, 63, 0}}, "air");
    apply(fillShapeOnGround("Wall", Shape::box({{0, 96, 0}, {3, 97, 0}}), Mix(block("bricks"))));
    for (const auto& [x, lowest] : {std::pair(0, 70), {1, 20}, {2, 96}, {3, 64}})
        BOOST_TEST(count({{x, -64, 0}, {x, 319, 0}}).blocks.at("minecraft:bricks") == 98 - lowest);
}

BOOST_AUTO_TEST_CASE(a_flood_fills_to_its_level_stays_in_its_hollow_and_stops_at_its_reach)
{
    const Mix water(block("water"));
    fill({{-35, 50, -5}, {34, 63, 4}}, "air");
    fill({{-35, 50, 6}, {34, 63, 9}}, "air");
    BOOST_TEST(apply(floodFrom(Flood::Pour, {0, 60, 0}, 100, water)) == 70 * 11 * 10);
    BOOST_TEST(apply(floodFrom(Flood::Recolour, {0, 63, 5}, 20, Mix(block("sand")))) ==
               41); // This is the strip between the pits.
    BOOST_TEST(stateAt({20, 63, 5}) == "minecraft:sand");
    BOOST_TEST(stateAt({21, 63, 5}) == "minecraft:grass_block");
    BOOST_TEST(apply(floodFrom(Flood::Drain, {0, 60, 0}, 100, water)) == 70 * 11 * 10);
    BOOST_TEST(!count(area).blocks.contains("minecraft:water"));

    valueOrThrow(world().travelTo(0));
    BOOST_TEST(apply(floodFrom(Flood::Pour, {0, 64, 0}, 10, water)) == 317); // This is the area of a disc.
}

BOOST_FIXTURE_TEST_CASE(a_flood_takes_the_trees_under_its_level_and_spares_a_wall_of_logs, ShapedWorld)
{
    draw(dab(treesBrush, {0, 0}, 200, 1));
    const Box inside{{-20, 64, -20}, {20, 69, 20}};
    const Box around{{-21, 64, -21}, {21, 69, 21}};
    apply(fillShape("Dam", Shape::box(around).without(Shape::box(inside)), Mix(block("spruce_log"))));
    BOOST_TEST_REQUIRE(count(inside).blocks.contains("minecraft:oak_log[axis=y]"));
    const std::uint64_t above = count({{-30, 70, -30}, {30, 99, 30}}).digest;

    apply(floodFrom(Flood::Pour, {0, 69, 0}, 60, Mix(block("water"))));
    BOOST_TEST(count({{-30, 70, -30}, {30, 99, 30}}).digest == above);
    use(recipeOf("flat", 2));
    BOOST_TEST(count(area).blocks.at("minecraft:water") == inside.volume());
    BOOST_TEST(count(around).blocks.at("minecraft:spruce_log") == around.volume() - inside.volume());
}

BOOST_AUTO_TEST_CASE(a_masked_move_or_cut_takes_what_passes_and_loses_nothing)
{
    const Box hut{{0, 64, 0}, {3, 65, 0}};
    fill(hut, "bricks");
    fill({{0, 65, 0}, {3, 65, 0}}, "glass");
    const std::uint64_t built = count(hut).digest;
    apply(moveBox(hut, {{10, 64, 0}}, {.within = hut}));
    apply(moveBox(hut.movedBy({10, 0, 0}), {{11, 64, 0}}, {.onlyAir = true}));
    const Box there = hut.movedBy({11, 0, 0});
    BOOST_TEST((count(there).digest == built && count({{-9, 64, -9}, {30, 80, 9}}).nonAir == 8));
    BOOST_TEST(failsWith(tryEdit(moveBox(there, {{11, 63, 0}}, {.onlyAir = true})), "would land on others"));
    BOOST_TEST(failsWith(tryEdit(moveBox(there, {{11, 65, 0}}, {.ceiling = 65})), "above the height slice"));

    std::shared_ptr<const Clip> taken;
    apply(cutBox(there, {.blocks = valueOrThrow(BlockFilter::parse("glass"))},
                 [&](auto clip) { taken = std::move(clip); }));
    BOOST_TEST((count(there).blocks == std::map<std::string_view, std::int64_t>{{"minecraft:bricks", 4}}));
    BOOST_TEST(apply(pasteClip(taken, {there.min})) == 4);
    BOOST_TEST(count(there).digest == built);

    // The hut's earlier positions leave no hole when the ground rises.
    valueOrThrow(changeRecipe(world(), {{}, {}, {"ground=80"}}, shippedGenerators()));
    BOOST_TEST(count({{0, 64, 0}, {10, 65, 0}}).nonAir == 11 * 2);
}

BOOST_AUTO_TEST_CASE(smoothing_takes_out_a_spike_and_a_pit_and_roughening_keeps_the_grass_on_top)
{
    const std::uint64_t level = count(area).digest;
    const Shape brush = Shape::box({{-14, 50, -14}, {14, 80, 14}});
    fill({{0, 64, 0}, {0, 70, 0}}, "grass_block");
    fill({{-1, 63, 4}, {-1, 63, 4}}, "air");
    fill({{-1, 62, 4}, {-1, 62, 4}}, "grass_block");
    apply(smoothShape(brush, 2));
    BOOST_TEST(count(area).digest == level);

    BOOST_TEST(apply(roughenShape(brush, 3, 5)) > 100);
    BOOST_TEST(count({{-14, 64, -14}, {14, 66, 14}}).nonAir > 0);
    BOOST_TEST(count({{-40, 67, -40}, {39, 87, 39}}).nonAir == 0);
    BOOST_TEST(count(area).blocks.at("minecraft:grass_block") >= 80 * 80);
}

BOOST_AUTO_TEST_CASE(one_turn_rewrites_directions_and_four_restore_them)
{
    const auto after = [](Orientation orientation, const char* state) { return orientation.apply(block(state)); };
    const Orientation turn{1, false};
    const Orientation mirror{0, true};
    for (const auto& [orientation, before, expected] :
         {std::tuple(turn, "oak_stairs[facing=north,shape=inner_left]", "oak_stairs[facing=east,shape=inner_left]"),
          {mirror, "oak_stairs[facing=east,shape=inner_left]", "oak_stairs[facing=west,shape=inner_right]"},
          {turn, "oak_log[axis=x]", "oak_log[axis=z]"},
          {turn, "oak_sign[rotation=14]", "oak_sign[rotation=2]"},
          {mirror, "oak_sign[rotation=3]", "oak_sign[rotation=13]"},
          {turn, "oak_fence[east=false,north=true,south=false,west=false]",
           "oak_fence[east=true,north=false,south=false,west=false]"},
          {turn, "rail[shape=north_east]", "rail[shape=south_east]"},
          {turn, "rail[shape=north_south]", "rail[shape=east_west]"},
          {mirror, "oak_door[facing=north,hinge=left]", "oak_door[facing=north,hinge=right]"},
          {turn, "piston[facing=up]", "piston[facing=up]"}}) {
        BOOST_TEST(after(orientation, before).state() == block(expected).state());
        BOOST_TEST(turn.apply(turn.apply(turn.apply(after(turn, before)))).state() == block(before).state());
    }
}

BOOST_AUTO_TEST_CASE(block_entities_and_entities_travel_to_another_world_and_come_back_with_undo)
{
    Patch patch = Patch::of(Shape::box({{1, 70, 2}, {1, 70, 2}}).in({0, 2, 0}), block("chest[facing=north]"));
    patch.attachments = {{Attachment::Kind::BlockEntity, {1, 6, 2}, {}, {}, 3700, std::string("diamonds\0\xff", 10)},
                         {Attachment::Kind::Entity, {1, 6, 2}, {0.25, 0, 0}, {}, 3700, "cat"}};
    apply({"Chest", {}, [&](const EditTarget& editTarget) { editTarget.put({0, 2, 0}, {patch}); }});
    const std::vector<std::byte> bytes = copy({{0, 70, 0}, {3, 71, 2}})->encode();
    for (std::size_t kept = 0; kept < bytes.size(); ++kept)
        BOOST_TEST_REQUIRE(
            (Clip::decode(std::vector(std::from_range, bytes | std::views::take(kept))).error_or(Error()).code ==
             ErrorCode::Damaged));

    folder = root / "other";
    opened.emplace(valueOrThrow(World::create(folder, recipeOf("void"))));
    apply(pasteClip(std::make_shared<Clip>(valueOrThrow(Clip::decode(bytes))), {{-1, 0, 31}, {1, false}}));
    apply(fillShape("Delete", Shape::box({{-1, 0, 32}, {-1, 0, 32}}), Mix()));
    BOOST_TEST(count({{-9, 0, 20}, {9, 9, 40}}).blockEntities == 0);
    valueOrThrow(world().undo());

    BOOST_TEST(stateAt({-1, 0, 32}) == "minecraft:chest[facing=east]");
    const std::vector<Attachment> expected{
        {Attachment::Kind::BlockEntity, {31, 0, 0}, {}, {1, false}, 3700, patch.attachments[0].nbt},
        {Attachment::Kind::Entity, {31, 0, 0}, {0, 0, 0.25}, {1, false}, 3700, "cat"}};
    BOOST_TEST((valueOrThrow(world().reader().patch(1, {-1, 0, 1})).attachments == expected));
}

BOOST_AUTO_TEST_CASE(too_much_is_refused_with_the_limit_and_a_cancelled_edit_leaves_no_trace)
{
    const auto fillOf = [](const Box& box) { return fillShape("Fill", Shape::box(box), Mix(block("sand"))); };
    BOOST_TEST(failsWith(tryEdit(fillOf(HeightRange().bounds())), "may touch 1048576"));
    BOOST_TEST(failsWith(attempt([&] { copy({{0, 0, 0}, {9000, 99, 9000}}); }), "may hold 20000"));
    BOOST_TEST(failsWith(tryEdit(pasteClip(copy(area), {.corner = {0, 300, 0}})), "outside the world"));
    BOOST_TEST(failsWith(tryEdit(stackBox(area, {0, 1, 0}, 1000, true)), "outside the world"));

    const std::stop_source stop;
    const auto stopHalfway = [&](double done) {
        if (done > 0.5)
            stop.request_stop();
    };
    BOOST_TEST(
        failsWith(tryEdit(fillOf({{-40, 0, -40}, {900, 99, 900}}), {}, {Executor(2), stopHalfway, stop.get_token()}),
                  "cancelled"));
    BOOST_TEST(world().state().history.undoSteps == 0);
    BOOST_TEST(present(database().integer("SELECT count(*) FROM chunks")) == 0);
    BOOST_TEST(checkWorld(folder).empty());
}

BOOST_AUTO_TEST_SUITE_END()
