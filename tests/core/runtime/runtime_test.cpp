#include "edit/world_voxels.hpp"
#include "support/game.hpp"
#include "support/shaped_world.hpp"

#include <glm/geometric.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Has a copy of the frozen world, with its many kinds of layer, beside a flat one.
struct GameFixture : FlatWorld {
    std::filesystem::path frozen = root / "frozen";

    GameFixture() { std::filesystem::copy(SOURCE_FOLDER "/tests/frozen/v1/world", frozen); }
};

glm::vec3 positionOfVertex(const TerraneMesh& mesh, std::uint32_t index)
{
    const TerraneVertex& vertex = mesh.vertices[mesh.indices[index]];
    return {vertex.position[0], vertex.position[1], vertex.position[2]};
}

/// Returns the area of a pass's triangles that face a direction, by their winding.
float areaFacing(const TerraneMesh& mesh, int pass, glm::vec3 direction)
{
    float area = 0;
    for (std::uint32_t at = mesh.pass_starts[pass]; at < mesh.pass_starts[pass + 1]; at += 3) {
        const glm::vec3 corner = positionOfVertex(mesh, at);
        const glm::vec3 cross =
            glm::cross(positionOfVertex(mesh, at + 1) - corner, positionOfVertex(mesh, at + 2) - corner);
        area += std::max(glm::dot(cross, direction), 0.0f) / 2;
    }
    return area;
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(runtime_suite, GameFixture)

BOOST_AUTO_TEST_CASE(each_block_of_any_box_is_the_one_that_the_editor_has)
{
    // The palettes of these chunks take from one plane to seven.
    World edited = valueOrThrow(World::open(frozen));
    for (int chunk = 0; chunk < 7; ++chunk)
        for (int colour = 0; colour < (1 << chunk); ++colour)
            valueOrThrow(fillBox(
                edited,
                Box{{colour % 32, 0, colour / 32}, {colour % 32, colour % 30, 3}}.movedBy({32 * chunk - 96, 192, 0}),
                block(std::format("color:#{:06x}", colour))));
    const auto generator = withCurrentLandscape(*start(edited.state().recipe), edited.reader());
    WorldVoxels expected(*generator, edited.reader());
    const GameWorld game(frozen);
    SeededRandom random(3);
    std::vector<Box> boxes{{{-96, 190, 0}, {127, 226, 4}}, {{-60, -70, 30}, {-45, 300, 45}}};
    for (int round = 0; round < 12; ++round)
        boxes.push_back(random.boxWithin({{-70, 40, -70}, {70, 170, 70}}, 45));
    for (const Box& box : boxes) {
        const std::vector<TerraneBlockId> blocks = game.blocksIn(box);
        auto next = blocks.begin();
        int wrong = 0;
        forEachIn(box, [&](glm::ivec3 voxel) {
            const Block wanted = expected.column(columnOf(voxel))->section(chunkOf(voxel.y)).chunk().at(voxel & 31);
            wrong += game.stateOf(*next++) != wanted.state() ? 1 : 0;
        });
        BOOST_TEST(wrong == 0);
    }
}

BOOST_AUTO_TEST_CASE(light_falls_into_a_room_and_spreads_from_a_lamp_across_chunks)
{
    fill({{-20, 50, 0}, {20, 50, 0}}, "air");
    fill({{-20, 50, 0}, {-20, 63, 0}}, "air");
    fill({{5, 50, 0}, {5, 50, 0}}, "torch");
    const GameWorld game(folder);
    const int torch =
        static_cast<int>(terrane_block_info(game.get(), game.blocksIn({{5, 50, 0}, {5, 50, 0}}).front())->emission);
    std::array<std::uint8_t, 82> light{};
    requireOk(terrane_read_light(game.get(), {-20, 50, 0, 20, 51, 0}, light.data(), light.size(), nullptr));
    BOOST_TEST(torch == 14);
    for (int x = -20; x <= 20; ++x) {
        BOOST_TEST(light[2 * (x + 20)] == 16 * std::max(15 - (x + 20), 0) + std::max(torch - std::abs(x - 5), 0));
        BOOST_TEST(light[2 * (x + 20) + 1] == (x == -20 ? 240 : 0));
    }
}

BOOST_AUTO_TEST_CASE(a_mesh_has_each_open_face_once_and_wound_outward)
{
    fill({{-30, 100, 35}, {-21, 104, 37}}, "bricks");
    fill({{-10, 100, 40}, {-9, 100, 40}}, "water");
    fill({{-5, 100, 45}, {-5, 100, 45}}, "poppy");
    const GameWorld game(folder);
    TerraneMesh* mesh = nullptr;
    requireOk(terrane_read_mesh(game.get(), -1, 3, 1, &mesh, nullptr));
    BOOST_TEST((glm::ivec3(mesh->origin[0], mesh->origin[1], mesh->origin[2]) == glm::ivec3(-32, 96, 32)));
    for (std::size_t direction = 0; direction < directionSteps.size(); ++direction)
        BOOST_TEST(areaFacing(*mesh, TERRANE_PASS_OPAQUE, directionSteps[direction]) ==
                   (std::array{50, 15, 50, 15, 30, 30}[direction]));
    for (std::uint32_t at = 0; at < mesh->pass_starts[TERRANE_PASS_CUTOUT]; at += 3) {
        const TerraneVertex& vertex = mesh->vertices[mesh->indices[at]];
        const glm::vec3 corner = positionOfVertex(*mesh, at);
        const glm::vec3 cross =
            glm::cross(positionOfVertex(*mesh, at + 1) - corner, positionOfVertex(*mesh, at + 2) - corner);
        BOOST_TEST(glm::dot(cross, corner - glm::vec3(7, 6.5, 4.5)) > 0);
        BOOST_TEST(glm::dot(glm::normalize(cross), glm::vec3(vertex.normal[0], vertex.normal[1], vertex.normal[2])) >
                   126);
        BOOST_TEST(game.stateOf(vertex.block) == "minecraft:bricks");
    }
    BOOST_TEST(areaFacing(*mesh, TERRANE_PASS_BLENDED, {0, 1, 0}) == 2);
    BOOST_TEST(mesh->pass_starts[TERRANE_PASS_PLANTS + 1] - mesh->pass_starts[TERRANE_PASS_PLANTS] == 12U);
    terrane_free_mesh(mesh);
}

BOOST_AUTO_TEST_CASE(far_regions_agree_with_the_ground_show_edits_and_are_cached)
{
    for (const bool isSecondRun : {false, true}) {
        const GameWorld game(frozen);
        TerraneFarRegion* region = nullptr;
        requireOk(terrane_read_far(game.get(), 0, 0, -1, &region, nullptr));
        BOOST_TEST(region->was_cached == isSecondRun);
        std::vector<TerraneGround> ground(std::size_t{64} * 64);
        requireOk(terrane_read_ground(game.get(), {0, -64, 63, -1}, ground.data(), ground.size(), nullptr));
        for (std::size_t cell = 0; cell < ground.size(); ++cell) {
            const TerraneGround& far = region->cells[cell].ground;
            BOOST_TEST(
                (far.y == ground[cell].y && far.water_y == ground[cell].water_y && far.biome == ground[cell].biome));
        }
        BOOST_TEST(region->cells[20 + 64 * 62].top_y == 152);
        BOOST_TEST(areaFacing(*region->mesh, TERRANE_PASS_OPAQUE, {0, 1, 0}) >= 64 * 64);
        BOOST_TEST(region->mesh->origin[2] == -64);
        terrane_free_far(region);
    }
}

BOOST_AUTO_TEST_CASE(block_entities_and_entities_are_those_that_count_finds)
{
    const Box box{{-80, -32, -80}, {79, 255, 79}};
    TerraneEntities* found = nullptr;
    const GameWorld game(frozen);
    requireOk(terrane_read_entities(game.get(), inAbi(box), &found, nullptr));
    folder = frozen;
    const BlockCount counted = count(box);
    const std::span items(found->items, found->count);
    BOOST_TEST(counted.blockEntities * counted.entities > 0);
    BOOST_TEST(std::ranges::count(items, true, &TerraneEntity::is_block_entity) == counted.blockEntities);
    BOOST_TEST(std::ranges::count(items, false, &TerraneEntity::is_block_entity) == counted.entities);
    for (const TerraneEntity& item : items) {
        BOOST_TEST(nbt::Tag::checkedRootOf({reinterpret_cast<const char*>(item.nbt), item.nbt_length})["id"].body() ==
                   item.id);
        if (item.is_block_entity)
            BOOST_TEST(game.stateAt(glm::floor(glm::dvec3(item.x, item.y, item.z))).contains(vanillaName(item.id)));
    }
    terrane_free_entities(found);
}

BOOST_AUTO_TEST_CASE(native_and_lua_recipes_give_the_same_land_wherever_they_run)
{
    const Box box{{-10, 0, -10}, {40, 140, 10}};
    for (const char* generator : {"terrain", "mesas"}) {
        const auto reference = start(recipeOf(generator));
        for (const std::uint32_t isolation : {TERRANE_ISOLATE_OTHERS, TERRANE_ISOLATE_ALL, TERRANE_ISOLATE_NONE}) {
            const std::size_t helpers = childrenOf().size();
            const GameWorld game(generator, nullptr, gameOptions(0, isolation));
            const bool isIsolated = isolation == TERRANE_ISOLATE_ALL ||
                                    (isolation == TERRANE_ISOLATE_OTHERS && generator == std::string("mesas"));
            BOOST_TEST(childrenOf().size() == helpers + (isIsolated ? 1 : 0));
            const Tile tile = valueOrThrow(reference->tile({{1, -1}}));
            for (int y = box.min.y; y <= box.max.y; ++y)
                BOOST_TEST(game.stateAt({40, y, -3}) == tile.at({8, y, 29}).state());
        }
    }
}

BOOST_AUTO_TEST_CASE(a_failing_generator_fails_only_its_call_and_closing_leaves_nothing_behind)
{

    std::ignore = GameWorld(folder).blocksIn(area); // A sanitizer starts a thread of its own with the first.
    const auto before = std::tuple(childrenOf(), crashHandlers());
    const std::size_t threads = threadCount();
    for (const auto& [fault, cause] :
         {std::pair("fault=segv", badAccess), {"fault=throw", "out of rock"}, {"fault=exit", "status 3"}}) {
        const GameWorld game("wayward", fault);
        TerraneBlockId id = 0;
        BOOST_TEST(isRefused(terrane_read_blocks(game.get(), {}, &id, 1, nullptr), TERRANE_ERROR_PLUGIN_FAILED, cause));
        BOOST_TEST(game.stateOf(game.blocksIn({{100, 1, 100}, {200, 1, 200}}).front()) == "minecraft:stone");
        BOOST_TEST((crashHandlers() == std::get<1>(before)));
    }
    BOOST_TEST((std::tuple(childrenOf(), crashHandlers()) == before));
    BOOST_TEST(eventually([&] { return threadCount() <= threads; }));
}

BOOST_AUTO_TEST_CASE(cancelling_ends_a_call_that_waits_for_another_and_then_that_one)
{
    const GameWorld game("wayward", "fault=stall");
    const auto read = [&](const TerraneCancel* cancel) {
        TerraneBlockId id = 0;
        return terrane_read_blocks(game.get(), {}, &id, 1, cancel);
    };
    const std::array cancels{terrane_cancel_new(), terrane_cancel_new()};
    std::array calls{std::async(std::launch::async, read, cancels[0]),
                     std::async(std::launch::async, read, cancels[1])};
    for (const int call : {1, 0}) {
        BOOST_TEST((calls[call].wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout));
        terrane_cancel(cancels[call]);
        BOOST_TEST(calls[call].get() == TERRANE_ERROR_CANCELLED);
        terrane_cancel_free(cancels[call]);
    }
}

BOOST_AUTO_TEST_CASE(many_threads_read_the_same_world_through_a_small_cache)
{
    fill({{-33, 60, -33}, {33, 70, 33}}, "glass");
    TerraneOptions options = gameOptions();
    options.cache_bytes = 1;
    const GameWorld game(folder, options);
    const std::vector<TerraneBlockId> expected = game.blocksIn(area);
    std::vector<std::future<bool>> readers(4);
    for (std::future<bool>& reader : readers)
        reader = std::async(std::launch::async, [&] {
            TerraneMesh* mesh = nullptr;
            requireOk(terrane_read_mesh(game.get(), 0, 2, 0, &mesh, nullptr));
            terrane_free_mesh(mesh);
            return game.blocksIn(area) == expected;
        });
    for (std::future<bool>& reader : readers)
        BOOST_TEST(reader.get());
}

BOOST_AUTO_TEST_CASE(a_mistake_of_the_game_gets_a_code_and_a_message)
{
    TerraneWorld* none = nullptr;
    BOOST_TEST(isRefused(terrane_open(root.string().c_str(), nullptr, &none), TERRANE_ERROR_NOT_FOUND,
                         "there is no world at"));
    BOOST_TEST(isRefused(terrane_open(nullptr, nullptr, &none), TERRANE_ERROR_INVALID, "`folder` is NULL"));
    const TerraneOptions unsized{};
    BOOST_TEST(
        isRefused(terrane_open(folder.string().c_str(), &unsized, &none), TERRANE_ERROR_INVALID, "size of `options`"));
    const TerraneRecipe recipe{sizeof(recipe), "terain", nullptr, nullptr, 0, 0};
    BOOST_TEST(isRefused(terrane_open_recipe(&recipe, nullptr, &none), TERRANE_ERROR_PLUGIN_MISSING, "terain"));
    BOOST_TEST(none == nullptr);

    const GameWorld game(folder);
    TerraneBlockId id = 0;
    const auto read = [&](TerraneBox box) { return terrane_read_blocks(game.get(), box, &id, 1, nullptr); };
    BOOST_TEST(isRefused(read({0, 0, 0, 0, 1, 0}), TERRANE_ERROR_INVALID, "room for 1"));
    BOOST_TEST(
        isRefused(read(inAbi({glm::ivec3(-worldReach), glm::ivec3(worldReach)})), TERRANE_ERROR_INVALID, "room for 1"));
    BOOST_TEST(isRefused(read({1, 0, 0, 0, 0, 0}), TERRANE_ERROR_INVALID, "minimum above"));
    BOOST_TEST(isRefused(read({INT32_MIN, 0, 0, INT32_MAX, 0, 0}), TERRANE_ERROR_INVALID, "30,000,000"));
    BOOST_TEST(game.stateAt({-worldReach, 63, worldReach}) == "minecraft:grass_block");
    BOOST_TEST(terrane_block_info(game.get(), 5000) == nullptr);
}

BOOST_AUTO_TEST_CASE(a_damaged_chunk_fails_only_the_calls_that_read_it)
{
    fill({{0, 70, 0}, {3, 70, 3}}, "glass");
    opened.reset();
    database().runScript("UPDATE blobs SET data = x'00' WHERE id IN (SELECT blob FROM chunks)");
    const GameWorld game(folder);
    TerraneBlockId id = 0;
    BOOST_TEST(
        isRefused(terrane_read_blocks(game.get(), {}, &id, 1, nullptr), TERRANE_ERROR_DAMAGED, "terrane recover"));
    BOOST_TEST(game.stateAt({100, 63, 0}) == "minecraft:grass_block");
}

BOOST_AUTO_TEST_CASE(following_reports_each_change_in_areas_that_hold_it_and_little_else)
{
    const GameWorld still(folder);
    const GameWorld game(folder, gameOptions(TERRANE_OPEN_FOLLOW));
    const Box watched{{-256, 56, -256}, {255, 79, 255}};
    std::vector<TerraneBlockId> before = game.blocksIn(watched);
    // Returns how far from the origin the reported areas reach.
    const auto reachOf = [&](const Result<Change>& change) {
        valueOrThrow(change);
        std::vector<Area> areas;
        for (const TerraneEvent& event : game.awaitEvents()) {
            BOOST_TEST(event.kind == TERRANE_EVENT_CHANGE, event.message);
            areas.push_back(fromAbi(event.area));
        }
        const std::vector<TerraneBlockId> after = game.blocksIn(watched);
        BOOST_TEST((after != before));
        const AreaIndex reported(areas);
        int unreported = 0;
        for (int pillar = 0; pillar < 512 * 512; ++pillar)
            if (const glm::ivec2 place(pillar % 512 - 256, pillar / 512 - 256);
                !std::equal(&after[24 * pillar], &after[24 * pillar + 23] + 1, &before[24 * pillar]))
                unreported += reported.touching({place, place}).empty() ? 1 : 0;
        BOOST_TEST(unreported == 0);
        before = after;
        const Area all = std::ranges::fold_left(areas, areas.front(), &Area::joinedWith);
        return std::max({-all.min.x, -all.min.y, all.max.x, all.max.y});
    };
    const auto raise = [&](int x) { return applySweep({world(), *land()}, {dab(raiseBrush, {x, 0}, 20, 8)}); };

    BOOST_TEST(reachOf(fillBox(world(), {{5, 70, 5}, {40, 72, 9}}, block("glass"))) == 63);
    const std::string edits = world().state().layers.back().name;
    BOOST_TEST(reachOf(showLayer(world(), edits, false)) == 63);
    BOOST_TEST(reachOf(world().undo()) == 63);
    BOOST_TEST(reachOf(raise(10)) <= 160);
    BOOST_TEST(reachOf(anchorBox({world(), *land()}, {{5, 70, 5}, {40, 72, 9}}, {.padded = true})) <= 160);
    const OperationArguments cover{{"name", std::string("Sand")},
                                   {"kind", std::string("cover")},
                                   {"settings", Settings{{"block", std::string("sand")}}}};
    BOOST_TEST(reachOf(operationNamed("layer.add").run({world(), *land()}, cover)) == worldReach);
    BOOST_TEST(reachOf(raise(22)) <= 192);
    BOOST_TEST(reachOf(world().setRecipe("Other", recipeOf("terrain"))) == worldReach);
    BOOST_TEST(still.stateAt({6, 70, 6}) == "minecraft:air");
}

BOOST_AUTO_TEST_CASE(following_goes_on_when_a_backup_takes_the_worlds_place,
                     *onlyOnLinux("Windows moves no folder that has an open file"))
{
    const GameWorld game(folder, gameOptions(TERRANE_OPEN_FOLLOW));
    opened.reset();
    std::filesystem::rename(folder, root / "old");
    std::filesystem::rename(frozen, folder);
    BOOST_TEST(eventually([&] { return game.stateAt({20, 141, -60}).contains("chest"); }));
    fill({{0, 250, 0}, {0, 250, 0}}, "glass");
    BOOST_TEST(eventually([&] { return game.stateAt({0, 250, 0}) == "minecraft:glass"; }));
}

BOOST_AUTO_TEST_CASE(blocks_say_what_stops_a_walker_and_the_spawn_is_clear_of_them)
{
    fill({{-3, 63, -3}, {3, 63, 3}}, "lava");
    const std::array states{"stone", "oak_slab", "oak_fence", "torch", "poppy", "lava", "water"};
    for (int x = 0; x < std::ssize(states); ++x)
        fill({{x, 100, 20}, {x, 100, 20}}, states[x]);
    fill({{0, 64, 4}, {0, 64, 4}}, "chest");
    valueOrThrow(world().setLandmarks({{}, glm::ivec2(0, 3)}));
    const GameWorld game(folder);
    std::vector<int> tops;
    for (const TerraneBlockId id : game.blocksIn({{0, 100, 20}, {6, 100, 20}})) {
        const TerraneBlockInfo& info = *terrane_block_info(game.get(), id);
        tops.push_back(info.box_count > 0 ? info.boxes[0].max[1] : 0);
        BOOST_TEST(((info.flags & TERRANE_BLOCK_SOLID) != 0) == (info.box_count > 0));
        BOOST_TEST(((info.flags & TERRANE_BLOCK_LAVA) != 0) == (game.stateOf(id) == "minecraft:lava"));
    }
    BOOST_TEST((tops == std::vector{16, 8, 16, 0, 0, 0, 0}));
    TerranePlace spawn{};
    requireOk(terrane_find_spawn(game.get(), &spawn, nullptr));
    BOOST_TEST((spawn.y == 64 && spawn.z >= 4 && spawn.x + spawn.z == 5));
}

BOOST_AUTO_TEST_CASE(following_takes_up_a_saved_script_and_outlasts_a_broken_one)
{
    const std::filesystem::path plugins = root / "scripts";
    const auto saveScript = [&](std::string_view code) {
        save(plugins / ".new", code);
        std::filesystem::rename(plugins / ".new", plugins / "slab.lua");
    };
    const auto slabOf = [](std::string_view state) {
        return std::format("return {{ id = 'slab', version = 1, name = 'Slab', create = function(world) local block = "
                           "world:block('{}') "
                           "return function(tile) tile:fill(1, 0, 3, block) end end }}",
                           state);
    };
    saveScript(slabOf("stone"));
    valueOrThrow(world().setRecipe("Slab", {"slab", 1, 0, {}, {}}));
    const std::string pluginFolder = plugins.string();
    const std::array<const char*, 2> folders{pluginFolder.c_str(), nullptr};
    TerraneOptions options = gameOptions(TERRANE_OPEN_FOLLOW);
    options.plugin_folders = folders.data();
    const GameWorld game(folder, options);
    for (const char* mistake :
         {"return {", "return { id = 'slab', create = function() return function(tile) tile:fil() end end }"}) {
        saveScript(mistake);
        BOOST_TEST(mentions(game.awaitEvents().back().message, "the world stays as it was"));
        BOOST_TEST(game.stateAt({0, 1, 0}) == "minecraft:stone");
    }
    saveScript(slabOf("sand"));
    BOOST_TEST(game.awaitEvents().back().kind == TERRANE_EVENT_CHANGE);
    BOOST_TEST(game.stateAt({0, 1, 0}) == "minecraft:sand");
}

BOOST_AUTO_TEST_SUITE_END()
