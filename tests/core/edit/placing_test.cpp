#include "edit/anchors.hpp"
#include "edit/contents.hpp"
#include "edit/draft_writer.hpp"
#include "edit/paste.hpp"
#include "edit/placing.hpp"
#include "formats/states.hpp"
#include "support/flat_world.hpp"
#include "support/operations.hpp"
#include "voxel/look_rules.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

/// The helpers' positions have y = 0 at the first air above the grass.
struct PlacingFixture : FlatWorld {
    static constexpr int north = 0, east = 1, south = 2, west = 3;

    static Shape one(glm::ivec3 place) { return Shape::box(Box{place, place}.movedBy({0, 64, 0})); }
    void place(glm::ivec3 at, std::string_view state, const Click& click = {}, std::string_view layer = {})
    {
        apply(placeBlocks(one(at), Mix(block(state)), click), layer);
    }
    void fillAboveGround(const Box& box, std::string_view state)
    {
        apply(fillShape("Fill", Shape::box(box.movedBy({0, 64, 0})), Mix(block(state))));
    }
    std::string at(glm::ivec3 place) const { return std::string(vanillaName(stateAt(place + glm::ivec3(0, 64, 0)))); }
    std::string propertyAt(glm::ivec3 place, std::string_view key) const
    {
        return std::string(StateText(at(place))[key]);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(placing_suite, PlacingFixture)

BOOST_AUTO_TEST_CASE(a_block_lies_by_the_view_and_the_face_that_was_clicked)
{
    const Click onFloor{.yaw = 80};
    const Click highOnWall{.face = west, .spot = {1, 0.8, 0.5}, .yaw = 80};
    const Click onCeiling{.face = downward, .yaw = 180, .pitch = 70};
    const auto placed = [](const char* state, const Click& click) {
        return std::string(vanillaName(placedState(block(state), click, [](glm::ivec3) { return Block(); }).state()));
    };
    for (const auto& [held, click, state] : std::initializer_list<std::tuple<const char*, Click, const char*>>{
             {"oak_stairs", onFloor, "oak_stairs[facing=east,half=bottom]"},
             {"oak_stairs", highOnWall, "oak_stairs[facing=east,half=top]"},
             {"oak_stairs[facing=north]", onCeiling, "oak_stairs[facing=north,half=top]"},
             {"furnace", onFloor, "furnace[facing=west]"},
             {"oak_slab", highOnWall, "oak_slab[type=top]"},
             {"oak_log", highOnWall, "oak_log[axis=x]"},
             {"torch", onFloor, "torch"},
             {"soul_torch", highOnWall, "soul_wall_torch[facing=west]"},
             {"oak_sign", onFloor, "oak_sign[rotation=4]"},
             {"oak_sign", highOnWall, "oak_wall_sign[facing=west]"},
             {"creeper_head", onFloor, "creeper_head[rotation=12]"},
             {"oak_trapdoor", highOnWall, "oak_trapdoor[facing=west,half=top]"},
             {"lever", onCeiling, "lever[face=ceiling,facing=south]"},
             {"lantern", onCeiling, "lantern[hanging=true]"},
             {"piston", onCeiling, "piston[facing=down]"},
             {"observer", onCeiling, "observer[facing=up]"},
             {"hopper", highOnWall, "hopper[facing=east]"},
             {"vine", highOnWall, "vine[east=true]"},
             {"brain_coral", onFloor, "brain_coral[waterlogged=false]"},
             {"oak_leaves", onFloor, "oak_leaves[persistent=true]"}})
        BOOST_TEST(placed(held, click) == state);
    BOOST_TEST(turnedInHand(block("oak_stairs"), onFloor).state() == "minecraft:oak_stairs[facing=south]");
    BOOST_TEST(turnedInHand(block("oak_log[axis=z]"), onFloor).state() == "minecraft:oak_log[axis=x]");
    BOOST_TEST(Orientation{1}.apply(block("chest")).state() == "minecraft:chest[facing=east]");
}

BOOST_AUTO_TEST_CASE(every_block_has_a_look_and_is_placed_and_joined_as_a_state_that_the_game_has)
{
    const BlockRegistry& registry = BlockRegistry::vanilla();
    const int newest = Release::all().back().dataVersion;
    const std::vector<std::string_view> names = registry.blocksIn(newest);
    BOOST_TEST(names.size() > 1200U);
    for (const std::string_view name : names) {
        BOOST_TEST((block(name).isAir() || recognisedLookOf(block(name))), name);
        for (int face = 0; face < 6; ++face) {
            const Block placed =
                placedState(block(name), {.face = face, .yaw = 70.0 * face}, [](glm::ivec3) { return block("water"); });
            BOOST_TEST(FittedState(Orientation{1, true}.apply(placed).state(), newest, newest).isLossless(),
                       placed.state());
        }
    }

    Mix mix(block("rail"));
    for (const char* name :
         {"oak_fence", "glass_pane", "cobblestone_wall", "oak_fence_gate", "brick_stairs", "brick_stairs[facing=east]",
          "powered_rail", "chest", "redstone_wire", "tripwire", "stone", "air"})
        mix = mix.with(block(name));
    apply(fillShape("Fill", Shape::box({{20, 64, 20}, {39, 70, 39}}), mix));
    for (const std::string_view state : count(area).blocks | std::views::keys)
        BOOST_TEST(FittedState(state, newest, newest).isLossless(), state);
}

BOOST_AUTO_TEST_CASE(doors_beds_and_tall_plants_come_and_go_in_both_parts)
{
    place({0, 0, 0}, "oak_door");
    place({1, 0, 0}, "oak_door");
    BOOST_TEST(at({0, 1, 0}) == "oak_door[facing=north,half=upper,hinge=left]");
    BOOST_TEST(at({1, 0, 0}) == "oak_door[facing=north,half=lower,hinge=right]");
    place({31, 0, 5}, "red_bed", {.yaw = 90});
    BOOST_TEST(at({32, 0, 5}) == "red_bed[facing=east,part=head]");
    place({5, 0, 5}, "sunflower");
    place({5, 1, 5}, "stone");
    BOOST_TEST(at({5, 0, 5}) == "air");
    BOOST_TEST(failsWith(tryEdit(placeBlocks(one({5, 0, 5}), Mix(block("oak_door")), {})), "no room"));
    BOOST_TEST(apply(breakBlocks(one({0, 1, 0}))) + apply(breakBlocks(one({32, 0, 5}))) == 4);
    BOOST_TEST(count({{-5, 64, -5}, {39, 66, 9}}).nonAir == 3);
}

BOOST_AUTO_TEST_CASE(slabs_and_chests_double_and_water_stays_in_what_it_can)
{
    for (int click = 0; click < 2; ++click)
        place({0, 0, 0}, "oak_slab");
    BOOST_TEST(at({0, 0, 0}) == "oak_slab[type=double]");
    BOOST_TEST(!combinedState(block("oak_slab"), block("oak_slab[type=bottom]"), east));

    for (const int x : {3, 4, 5})
        place({x, 0, 0}, "chest");
    // Chests that face south have their left halves to the east.
    BOOST_TEST(propertyAt({3, 0, 0}, "type") + propertyAt({4, 0, 0}, "type") + propertyAt({5, 0, 0}, "type") ==
               "rightleft");
    apply(breakBlocks(one({3, 0, 0})));
    BOOST_TEST(propertyAt({4, 0, 0}, "type") == "single");

    fillAboveGround({{8, 0, 0}, {8, 0, 0}}, "water");
    place({8, 0, 0}, "oak_slab");
    BOOST_TEST(at({8, 0, 0}) == "oak_slab[type=bottom,waterlogged=true]");
    apply(breakBlocks(one({8, 0, 0})));
    place({4, 0, 0}, "water");
    BOOST_TEST((at({8, 0, 0}) == "water" && propertyAt({4, 0, 0}, "waterlogged") == "true"));
}

BOOST_AUTO_TEST_CASE(walls_stairs_rails_and_wires_take_the_game_s_shapes)
{
    fillAboveGround({{0, 0, 0}, {2, 1, 0}}, "cobblestone_wall");
    BOOST_TEST(at({1, 0, 0}) == "cobblestone_wall[east=tall,north=none,south=none,up=false,west=tall]");
    BOOST_TEST(at({0, 1, 0}) == "cobblestone_wall[east=low,north=none,south=none,up=true,west=none]");
    place({1, 2, 0}, "torch");
    BOOST_TEST(propertyAt({1, 1, 0}, "up") + propertyAt({1, 0, 0}, "up") == "truetrue");
    place({3, 0, 0}, "oak_fence_gate");
    BOOST_TEST(propertyAt({3, 0, 0}, "in_wall") + propertyAt({2, 0, 0}, "east") == "truelow");

    place({0, 0, 5}, "oak_stairs[facing=north]");
    place({0, 0, 4}, "oak_stairs[facing=east]");
    place({5, 0, 5}, "oak_stairs[facing=north]");
    place({5, 0, 6}, "oak_stairs[facing=west]");
    BOOST_TEST(propertyAt({0, 0, 5}, "shape") + propertyAt({5, 0, 5}, "shape") == "outer_rightinner_left");
    apply(breakBlocks(one({0, 0, 4})));
    BOOST_TEST(propertyAt({0, 0, 5}, "shape") == "straight");

    place({10, 0, 0}, "rail", {.yaw = 90});
    BOOST_TEST(at({10, 0, 0}) == "rail[shape=east_west]");
    for (const glm::ivec3 next : {glm::ivec3(11, 0, 0), {11, 0, 1}, {11, 1, 2}, {9, 0, 0}, {10, 0, -1}})
        place(next, "rail");
    BOOST_TEST(propertyAt({11, 0, 0}, "shape") + propertyAt({11, 0, 1}, "shape") == "south_westascending_south");
    BOOST_TEST(propertyAt({10, 0, 0}, "shape") + propertyAt({10, 0, -1}, "shape") == "east_westnorth_south");

    fillAboveGround({{20, 0, 0}, {21, 0, 0}}, "redstone_wire");
    place({21, 0, 1}, "redstone_torch");
    BOOST_TEST(at({20, 0, 0}) == "redstone_wire[east=side,north=none,south=none,west=side]");
    BOOST_TEST(at({21, 0, 0}) == "redstone_wire[east=none,north=none,south=side,west=side]");
}

BOOST_AUTO_TEST_CASE(after_any_edits_fences_and_panes_join_exactly_what_is_beside_them)
{
    const Box yard{{-8, 62, -8}, {7, 66, 7}};
    const std::array names{"oak_fence",  "spruce_fence", "nether_brick_fence", "glass_pane", "stone",
                           "oak_leaves", "air"};
    const auto joins = [](std::string_view own, std::string_view other) {
        const auto familyOf = [](std::string_view name) {
            return name.contains("nether") || !name.ends_with("fence") ? name : "fence";
        };
        return familyOf(own) == familyOf(other) || other.ends_with("stone") || other.ends_with("dirt") ||
               other.ends_with("grass_block");
    };
    valueOrThrow(addLayer(world(), "Upper"));
    SeededRandom rng(8);
    for (int round = 0; round < 40; ++round) {
        const Shape shape = Shape::box(rng.boxWithin(yard, 5));
        const Mix mix = Mix(block(rng.pick(names))).with(block(rng.pick(names)));
        if (round % 5 == 4) {
            apply(restoreShape(shape));
        } else if (round % 2 == 0) {
            apply(fillShape("Fill", shape, mix));
        } else {
            DraftWriter stroke(world(), land());
            for (int dab = 0; dab < 3; ++dab)
                valueOrThrow(stroke.add(fillShape("Brush", Shape::box(rng.boxWithin(yard, 2)), mix), {}, {}));
            valueOrThrow(stroke.commit({}));
        }
        const auto generator = land();
        WorldVoxels voxels(*generator, world().reader());
        int wrong = 0;
        forEachIn(yard, [&](glm::ivec3 voxel) {
            const StateText own(voxels.blockAt(voxel).state());
            for (int side = 0; side < headingCount && (own.name.ends_with("fence") || own.name.ends_with("pane"));
                 ++side)
                wrong += own[directionNames[side]] !=
                                 std::format("{}", joins(own.name, voxels.blockAt(voxel + directionSteps[side]).name()))
                             ? 1
                             : 0;
        });
        BOOST_TEST_REQUIRE(wrong == 0, "round " << round);
    }
}

BOOST_AUTO_TEST_CASE(a_fence_joins_a_fill_of_whole_chunks_beside_it)
{
    place({-1, 0, 5}, "oak_fence");
    fillAboveGround({{0, 0, 0}, {63, 31, 63}}, "stone");
    BOOST_TEST(propertyAt({-1, 0, 5}, "east") == "true");
    fillAboveGround({{0, 0, 0}, {63, 31, 63}}, "air");
    BOOST_TEST(propertyAt({-1, 0, 5}, "east") == "false");
}

BOOST_AUTO_TEST_CASE(a_neighbour_is_joined_in_the_layer_or_the_piece_that_keeps_it)
{
    place({0, 0, 0}, "oak_fence");
    valueOrThrow(anchorBox({world(), *land()}, {{0, 64, 0}, {0, 64, 0}}, {}));
    const std::string lower = world().state().layers.back().name;
    valueOrThrow(addLayer(world(), "Upper"));
    place({2, 0, 0}, "oak_fence");
    place({1, 0, 0}, "oak_fence", {}, lower);
    BOOST_TEST(propertyAt({0, 0, 0}, "east") + propertyAt({2, 0, 0}, "west") == "truetrue");
    valueOrThrow(showLayer(world(), "Upper", false));
    BOOST_TEST((at({2, 0, 0}) == "air" && world().reader().pieces()->size() == 1U));
}

BOOST_AUTO_TEST_CASE(a_paste_keeps_its_own_joins_and_gains_those_at_its_rim)
{
    fillAboveGround({{0, 0, 0}, {1, 0, 0}}, "oak_fence[east=false,north=true,south=false,west=false]");
    apply(stackBox({{0, 64, 0}, {1, 64, 0}}, {1, 0, 0}, 2, true));
    std::string sides;
    for (int x = 0; x < 6; ++x)
        sides += propertyAt({x, 0, 0}, "east").substr(0, 1) + propertyAt({x, 0, 0}, "north").substr(0, 1) + ' ';
    BOOST_TEST(sides == "ft tt ft tt ft ft ");
}

BOOST_AUTO_TEST_SUITE_END()
