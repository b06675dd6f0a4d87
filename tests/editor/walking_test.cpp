#include "support/tool_fixture.hpp"
#include "tools/walker.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Starts over the grass at 0.5, 0.5, and faces east.
struct Walking : ToolFixture {
    Walker walker;
    Camera camera{.position = {0.5, 90, 0.5}, .yaw = 90};
    double highest = 0;

    /// Returns where the feet end up.
    glm::dvec3 go(std::initializer_list<FlightDirection> held, double seconds, double frame = 1.0 / 60)
    {
        Flight keys;
        for (const FlightDirection direction : held)
            keys.hold(direction, true);
        highest = -9999;
        for (long count = std::lround(seconds / frame); count > 0; --count) {
            BOOST_TEST_REQUIRE(walker.advance(camera, *session->streamer().view(), keys, false, frame));
            highest = std::max(highest, camera.position.y - 1.62);
        }
        return camera.position - glm::dvec3(0, 1.62, 0);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(walking_suite, Walking, *boost::unit_test::tolerance(1e-3))

BOOST_AUTO_TEST_CASE(a_walker_lands_under_the_trees_and_moves_at_a_players_pace_at_any_frame_rate)
{
    fill({{-3, 70, -3}, {3, 72, 3}}, "oak_leaves");
    BOOST_TEST(go({}, 0.1).y == 64.0);
    BOOST_TEST(!walker.isInMotion());
    for (const double frame : {1.0 / 144, 0.25}) {
        const double before = camera.position.x;
        camera.pitch = -80;
        BOOST_TEST(go({FlightDirection::Forward}, 1, frame).x - before == 4.317);
    }
    go({FlightDirection::Up}, 0.5);
    BOOST_TEST((highest > 65.2 && highest < 65.4), highest);
    BOOST_TEST(go({}, 1).y == 64.0);
}

BOOST_AUTO_TEST_CASE(stairs_and_single_blocks_are_climbed_and_walls_and_fences_are_not)
{
    fill({{3, 64, -2}, {3, 64, 2}}, "oak_stairs[facing=east]");
    fill({{4, 64, -2}, {12, 64, 2}}, "stone");
    fill({{7, 65, -2}, {12, 65, 2}}, "stone");
    fill({{11, 66, -2}, {11, 67, 2}}, "glass");
    glm::dvec3 feet = go({FlightDirection::Forward}, 5);
    BOOST_TEST(feet.x == 10.7);
    BOOST_TEST(feet.y == 66.0);

    fill({{-5, 64, -2}, {-5, 64, 2}}, "oak_fence");
    camera.yaw = 270;
    feet = go({FlightDirection::Forward, FlightDirection::Up}, 8, 0.5);
    BOOST_TEST((feet.x > -4.2 && feet.x < -4), feet.x);
}

BOOST_AUTO_TEST_CASE(a_doorway_of_two_blocks_lets_a_walker_through_and_a_lower_one_does_not)
{
    fill({{3, 64, -4}, {3, 68, 4}}, "stone");
    fill({{3, 64, 0}, {3, 65, 0}}, "oak_door");
    fill({{6, 65, -4}, {6, 68, 4}}, "stone");
    BOOST_TEST(go({FlightDirection::Forward}, 4).x == 5.7);
}

BOOST_AUTO_TEST_CASE(a_walker_swims_with_the_eyes_above_water_and_climbs_out_and_up_a_ladder)
{
    fill({{2, 55, -3}, {8, 63, 3}}, "water");
    fill({{14, 64, -1}, {30, 69, 1}}, "stone");
    fill({{13, 64, 0}, {13, 69, 0}}, "ladder[facing=west]");
    go({FlightDirection::Forward}, 1);
    const double afloat = go({}, 3).y;
    BOOST_TEST((afloat < 63.5 && camera.position.y > 64.2), afloat);
    BOOST_TEST(!walker.isInMotion());
    BOOST_TEST(go({FlightDirection::Forward}, 8).y == 70.0);
}

BOOST_AUTO_TEST_CASE(a_buried_walker_comes_up_and_one_with_no_ground_gives_up)
{
    go({}, 0.1);
    fill({{-2, 64, -2}, {2, 75, 2}}, "stone");
    BOOST_TEST(go({}, 0.1).y == 76.0);

    fill({{-2, -64, -2}, {2, 75, 2}}, "air");
    camera.position.y = 100;
    BOOST_TEST(!walker.advance(camera, *session->streamer().view(), {}, false, 0.1));

    const Camera far = camera = {.position = {5000, 90, 0}};
    go({FlightDirection::Forward}, 1);
    BOOST_TEST((camera == far));
}

BOOST_AUTO_TEST_SUITE_END()
