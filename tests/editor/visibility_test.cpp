#include "support/render_fixture.hpp"

#include <terrane/random.hpp>

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(visibility_suite, RenderFixture)

BOOST_AUTO_TEST_CASE(leaving_out_buried_chunks_changes_no_pixel)
{
    const Recipe recipe = recipeOf("terrain", 7);
    create(recipe);
    const glm::ivec3 spawn = valueOrThrow(start(recipe)->spawn()).voxel;
    const glm::ivec3 hall(spawn.x, 0, spawn.z);
    fill({hall - glm::ivec3(40, 3, 3), hall + glm::ivec3(40, 3, 3)}, "air");
    fill({hall + glm::ivec3(2, 0, 2), spawn + glm::ivec3(2, 9, 2)}, "air");
    scene.distance = 128;
    scene.overlay = Overlay::Light; // so that caves are not black
    scene.camera.position = spawn;
    const auto device = valueOrThrow(Device::create(GraphicsApi::OpenGl));
    OffscreenView view(device->rhi(), {160, 120});
    Streamer streamer = stream();
    view.load(streamer, scene);

    sdk::Random random(8, 0, 0);
    std::size_t culledQuads = 0;
    std::size_t allQuads = 0;
    for (int trial = 0; trial < 32; ++trial) {
        // On the ground, in the hall, anywhere at all, and over the top of the world. Some are on a chunk's border.
        const glm::dvec3 anywhere =
            spawn + glm::ivec3(random.between(-60, 60), random.between(-120, 30), random.between(-60, 60));
        const std::array<glm::dvec3, 4> places{spawn + glm::ivec3(0, 2, 0),
                                               hall + glm::ivec3(random.between(-39, 39), 0, 0),
                                               anywhere,
                                               {anywhere.x, 500, anywhere.z}};
        scene.camera = {places[trial % 4] + (trial % 8 < 4 ? 0.5 : 0), 360.0 * random.unit(),
                        trial % 4 == 3 ? -85 : 100.0 * random.unit() - 60};
        scene.cullsHidden = true;
        const auto [culled, work] = view.capture(scene);
        scene.cullsHidden = false;
        const auto [whole, allWork] = view.capture(scene);
        BOOST_TEST((culled == whole), "trial " << trial);
        BOOST_TEST(work.quadsInView == allWork.quadsInView);
        culledQuads += work.quads;
        allQuads += allWork.quads;
    }
    BOOST_TEST(culledQuads < allQuads * 3 / 4);
}

BOOST_AUTO_TEST_CASE(leaving_out_far_land_behind_hills_changes_no_more_than_a_crack)
{
    const auto device = valueOrThrow(Device::create(GraphicsApi::OpenGl));
    sdk::Random random(9, 0, 0);
    for (const char* id : {"terrain", "mesas", "islands"}) {
        folder = root / id;
        const Recipe recipe = recipeOf(id, 7);
        create(recipe);
        const auto generator = start(recipe);
        const glm::ivec3 spawn = valueOrThrow(generator->spawn()).voxel;
        // The land shows through this gate, and the beam over it hides nothing below it.
        fill({spawn + glm::ivec3(150, 30, -200), spawn + glm::ivec3(180, 50, 200)}, "bricks");
        scene.effects = lowEffects;
        scene.distance = 6000;
        scene.cellPixels = 3;
        scene.camera.position = spawn;
        OffscreenView view(device->rhi(), {320, 200});
        Streamer streamer = stream();
        view.load(streamer, scene);

        std::size_t culledQuads = 0;
        std::size_t allQuads = 0;
        for (int trial = 0; trial < 16; ++trial) {
            // On the ground, a little over it, under it, and in the air.
            const std::array heights{2, 8, random.between(-300, 0), random.between(0, 600)};
            glm::ivec3 place = spawn + glm::ivec3(random.between(-9, 9), 0, random.between(-9, 9));
            place.y = generator->groundAt({place.x, place.z}).value_or(spawn.y);
            scene.camera = {place + glm::ivec3(0, heights[trial % 4], 0), trial < 2 ? 90 : 360.0 * random.unit(),
                            80.0 * random.unit() - 45};
            scene.cullsHidden = true;
            const auto [culled, work] = view.capture(scene);
            scene.cullsHidden = false;
            const auto [whole, allWork] = view.capture(scene);
            BOOST_TEST(fractionDiffering(culled, whole) * 320 * 200 < 3, id << " in trial " << trial);
            // From rock nothing is left out, and from the air little is hidden.
            if (trial % 4 < 2) {
                culledQuads += work.quads;
                allQuads += allWork.quads;
            }
        }
        if (id != std::string_view("islands"))
            BOOST_TEST(culledQuads < allQuads * 9 / 10, id);
    }
}

BOOST_AUTO_TEST_CASE(the_plain_shaders_shortcuts_do_not_show)
{
    const auto device = valueOrThrow(Device::create(GraphicsApi::OpenGl));
    for (const char* id : {"terrain", "flat"}) {
        folder = root / id;
        const Recipe recipe = recipeOf(id, 7);
        create(recipe);
        scene.effects = lowEffects;
        scene.cellPixels = 6;
        scene.background.reset();
        // The sun sets in the west, behind the haze.
        scene.camera = {valueOrThrow(start(recipe)->spawn()).voxel + glm::ivec3(0, 40, 0), 270, -28};
        OffscreenView view(device->rhi(), {320, 200});
        Streamer streamer = stream();
        for (const double distance : {90, 400, 16384})
            for (const double hour : {9.0, 17.7}) {
                scene.distance = distance;
                scene.hour = hour;
                scene.marks.selection.reset();
                view.load(streamer, scene);
                const QImage plain = view.capture(scene).first;
                // A selection calls for the full shaders, even out of sight.
                scene.marks.selection = {.box = {{0, -900, 0}, {0, -900, 0}}, .colour = 0};
                BOOST_TEST(fractionDiffering(plain, view.capture(scene).first) < 0.005,
                           id << " to " << distance << " m at " << hour);
            }
    }
}

BOOST_AUTO_TEST_CASE(a_room_knows_its_doors_and_a_wall_parts_two)
{
    VoxelBits wall{};
    for (int z = 0; z < chunkSide; ++z)
        wall[pillarAt(9, z)] = ~0U;
    const auto roomsOf = [](const VoxelBits& solid) {
        return Rooms(std::make_shared<Section>(Chunk({Block(), block("stone")}, {solid}), BlockLooks()));
    };
    const Rooms parted = roomsOf(wall);
    BOOST_TEST(parted.passages().size() == 2U);
    BOOST_TEST(!parted.around({9, 5, 5}));
    const Rooms::Portals west = present(parted.around({0, 0, 0}));
    BOOST_TEST(west[std::to_underlying(Face::East)] == 0U);
    BOOST_TEST(west[std::to_underlying(Face::Up)] == 0xffffffU);
    wall[pillarAt(9, 20)] ^= 1U << 31;
    BOOST_TEST(roomsOf(wall).passages().size() == 1U);
}

BOOST_AUTO_TEST_CASE(levels_that_replace_each_other_leave_no_pixel_unclaimed)
{
    sdk::Random random(3, 0, 0);
    Transitions transitions;
    Clock::time_point now;
    bool anyWasPartial = false;
    for (int step = 0; step < 500; ++step) {
        if (step == 0 || random.chance(0.2f))
            transitions.show(std::array{Transitions::Place(random.between(0, 3), 0, 0)});
        transitions.advance(now += std::chrono::milliseconds(random.between(0, 120)));
        for (const float dither : {0.0f, 0.123f, 0.501f, 0.987f}) {
            int claims = 0;
            for (int level = 0; level <= 3; ++level) {
                const DitherRange share = transitions.ditherOf({level, 0, 0});
                claims += static_cast<int>(dither >= share.from && dither < share.to);
                anyWasPartial = anyWasPartial || (!share.isEmpty() && !share.isWhole());
            }
            BOOST_TEST_REQUIRE(claims >= 1, "step " << step);
        }
    }
    BOOST_TEST(anyWasPartial);
    transitions.advance(now += std::chrono::milliseconds(1));
    transitions.advance(now + 2 * Transitions::duration);
    BOOST_TEST(!transitions.isMoving());
}

BOOST_AUTO_TEST_CASE(detail_that_leaves_stays_while_it_dissolves_and_is_then_freed)
{
    create(recipeOf("terrain", 7));
    scene.effects = lowEffects;
    scene.effects.fades = true;
    scene.distance = 2000;
    scene.camera = {.position = {0, 400, 0}, .pitch = -15};
    const auto device = valueOrThrow(Device::create(GraphicsApi::OpenGl));
    OffscreenView view(device->rhi(), {160, 120});
    Streamer streamer = stream();
    scene.cellPixels = 1;
    view.load(streamer, scene);
    const FrameStatistics fine = view.capture(scene).second;
    scene.cellPixels = 12;
    view.load(streamer, scene);
    const FrameStatistics both = view.advance(streamer, scene).statistics;
    const FrameStatistics coarse = view.capture(scene).second;
    BOOST_TEST(coarse.quads < fine.quads / 2);
    BOOST_TEST(both.quads == fine.quads); // the first frame of the change still looks like the last before it
    BOOST_TEST(coarse.pool.usedBytes < both.pool.usedBytes / 2);
}

BOOST_AUTO_TEST_SUITE_END()
