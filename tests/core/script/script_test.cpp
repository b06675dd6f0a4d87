#include "script/script.hpp"
#include "support/schematics.hpp"
#include "support/shaped_world.hpp"
#include "world/check.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

struct ScriptedWorld : FlatWorld {
    std::filesystem::path file = root / "скрипты" / "my_script.lua";
    Plugins plugins = shippedPlugins().plugins();

    /// `code` is on line 2.
    Result<Change> tryScript(std::string_view code, ScriptRequest request = {}, const JobControl& job = {Executor(2)},
                             std::string_view settings = "")
    {
        save(file, std::format("return {{ settings = {{ {} }}, run = function(world)\n{}\nend }}", settings, code));
        request.file = file;
        return runScript({world(), *land(), job}, plugins, request);
    }
    Change script(std::string_view code) { return valueOrThrow(tryScript(code)); }
    Change shipped(const char* title, const Box& selection, std::vector<std::string> arguments = {})
    {
        return valueOrThrow(runScript({world(), *land(), {Executor(2)}}, plugins,
                                      {listScripts(hostPaths()).at(title), std::move(arguments), selection}));
    }
    std::uint64_t content() { return valueOrThrow(world().reader().contentDigest()); }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(script_suite, ScriptedWorld)

BOOST_AUTO_TEST_CASE(a_script_sees_its_own_writes_and_operations_and_is_one_undo_step)
{
    fill({{3, 64, 3}, {3, 64, 3}}, "bricks");
    const std::uint64_t before = content();
    const Change change = script(R"(
        assert(world:get(3, 64, 3) == "minecraft:bricks" and world:ground(3, 3) == 63 and world:top(3, 3) == 64)
        assert(world:water(3, 3) == nil and world:biome_at(0, 0) == "minecraft:plains" and world:get(0, 9999, 0) == "minecraft:air")
        world:set(3, 64, 3, "air")  world:fill(-1, 70, -1, 0, 71, 0, "Oak Log[axis=x]")
        assert(world:top(3, 3) == 63 and world:top(0, 0) == 71 and world:get(-1, 70, 0) == world:block("oak_log[axis=x]"))
        assert(world:run("edit.replace", { box = { -9, 60, -9, 9, 80, 9 }, from = "oak_log", block = "tuff" }).changed == 8)
        assert(world:get(0, 71, 0) == "minecraft:tuff")
        world:run("layer.add", { name = "Roof" })  world:use_layer("Roof")  world:set(0, 71, 0, "glass")
        assert(world:layers()[2] == "Roof")
        world:run("layer.hide", { name = "Roof" })
        assert(world:get(0, 71, 0) == "minecraft:tuff")
        local hill = world:run("edit.flatten", { at = { 100, 100 }, radius = 40, to = 90 }).id
        assert(world:ground(100, 100) == 90)
        world:run("feature.set", { id = hill, to = 80 })
        assert(world:ground(100, 100) == 80))");
    BOOST_TEST((change.state.history.undoSteps == 2 && change.state.history.undoLabel == "My Script"));
    BOOST_TEST((change.voxels == 18 && change.columns.size() == 4));
    BOOST_TEST((stateAt({0, 71, 0}) == "minecraft:tuff" && stateAt({100, 80, 100}) == "minecraft:grass_block"));
    const std::uint64_t after = content();
    valueOrThrow(world().undo());
    BOOST_TEST(content() == before);
    valueOrThrow(world().redo());
    BOOST_TEST(content() == after);
    opened.reset();
    BOOST_TEST(checkWorld(folder).empty());
}

BOOST_AUTO_TEST_CASE(a_script_reads_what_the_world_will_hold)
{
    script(R"(
        for x = 0, 2 do world:set(x, 90, 0, "oak_fence") end
        assert(world:get(1, 90, 0):find "east=true" and world:get(2, 90, 0):find "east=false")
        world:set(3, 90, 0, "stone")
        assert(world:get(2, 90, 0):find "east=true")
        world:run("layer.add", { name = "Top" })
        world:set(0, 100, 0, "stone")
        world:use_layer("Edits")
        world:set(0, 100, 0, "dirt")
        assert(world:get(0, 100, 0) == "minecraft:stone")
        world:set(0, 100, 0, "air")
        assert(world:top(0, 0) == 100)
        world:set(0, 101, 0, "dirt")
        assert(world:top(0, 0) == 101)
        world:run("edit.fill", { box = { -0.5, 110.9, 0.5, -0.1, 110, 0 }, block = "tuff" }))");
    BOOST_TEST((stateAt({0, 100, 0}) == "minecraft:stone" && stateAt({-1, 110, 0}) == "minecraft:tuff"));
    BOOST_TEST(failsWith(
        tryScript("world:use_layer 'Top' world:run('layer.hide', { name = 'Top' })\nworld:set(0, 0, 0, 'air')"),
        "my_script.lua:3: the layer \"Top\" is hidden"));
    BOOST_TEST(
        failsWith(tryScript("", {{}, {"span", "5"}}, {}, "{ key = 'span', default = true }"), "write span=VALUE"));
}

BOOST_AUTO_TEST_CASE(random_writes_give_what_a_plain_grid_does)
{
    SeededRandom rng(4);
    Grid<Block> expected(area);
    forEachIn(area,
              [&, tile = valueOrThrow(land()->tile({}))](glm::ivec3 at) { expected[at] = tile.at({0, at.y, 0}); });
    std::string code;
    for (int turn = 0; turn < 200; ++turn) {
        const Box box = rng.boxWithin(area, turn % 3 == 0 ? 30 : 2);
        const std::string state =
            rng.pick(std::array{"minecraft:air", "minecraft:tuff", "minecraft:clay", "minecraft:sand"});
        const std::string corners =
            std::format("{},{},{},{},{},{}", box.max.x, box.max.y, box.min.z, box.min.x, box.min.y, box.max.z);
        code += turn % 10 == 0
                    ? std::format("world:run('edit.fill', {{ box = {{ {} }}, block = '{}' }})\n", corners, state)
                    : std::format("world:fill({}, '{}')\n", corners, state);
        forEachIn(box, [&](glm::ivec3 at) { expected[at] = block(state); });
        const glm::ivec3 probe = rng.within(area);
        code +=
            std::format("assert(world:get({}, {}, {}) == '{}')\n", probe.x, probe.y, probe.z, expected[probe].state());
    }
    script(code);
    BOOST_TEST(differencesFrom(expected) == 0);
}

BOOST_AUTO_TEST_CASE(a_failure_or_a_cancellation_leaves_nothing_and_keeps_the_steps_to_redo)
{
    fill({{0, 64, 0}, {0, 64, 0}}, "bricks");
    valueOrThrow(world().undo());
    const WorldState before = world().state();
    const std::uint64_t digest = content();
    plugins.limits = {std::chrono::seconds(2), 300};
    const std::string work =
        "world:set(1, 70, 1, 'tuff') world:run('edit.raise', { at = { 0, 0 }, radius = 20, by = 9 }) ";
    for (const auto& [ending, cause] :
         {std::pair("error('no')", "my_script.lua:2: no"),
          {"world:set(0, 0, 0, 'stoen')", "my_script.lua:2: Minecraft has no block stoen"},
          {"world:set(0, 9999, 0, 'stone')", "my_script.lua:2: "},
          {"world:run('edit.rais')", "did you mean edit.raise?"},
          {"world:run('edit.fill', { blok = 'stone' })", "edit.fill has no option blok"},
          {"pcall(world.run, world, 'layer.hide', { name = 'None' })", "None"},
          {"world:use_layer('None')", "None"},
          {"while true do end", "it made no progress"},
          {"local t = {} while true do t[#t + 1] = ('x'):rep(1e6 + #t) end", "more than 300 MiB"}})
        BOOST_TEST(failsWith(tryScript(work + ending), cause));
    const std::stop_source stop;
    const auto cancelHalfWay = [&](double done) {
        if (done >= 0.5)
            stop.request_stop();
    };
    const Result<Change> cancelled =
        tryScript(work + "while true do world:progress(0.5) end", {}, {{}, cancelHalfWay, stop.get_token()});
    BOOST_TEST((cancelled.error_or(Error()).code == ErrorCode::Cancelled));
    BOOST_TEST(!script("world:get(0, 0, 0) assert(not pcall(world.block, world, 'stoen'))").isNewStep);

    BOOST_TEST(
        (content() == digest && world().state().history == before.history && world().state().layers == before.layers));
    BOOST_TEST(valueOrThrow(world().landscape())->layers().empty());
    valueOrThrow(world().redo());
    BOOST_TEST(stateAt({0, 64, 0}) == "minecraft:bricks");
}

BOOST_AUTO_TEST_CASE(settings_arguments_and_the_selection_reach_it)
{
    const char* settings = "{ key = 'size', default = 2, min = 0, max = 9 }, { key = 'name', default = 'a' }";
    const Result<Change> ran =
        tryScript(R"(local box = world.selection
        assert(world.settings.size == 7 and world.settings.name == "x=y 山" and #world.args == 2 and world.args[2] == "two words")
        assert(box.x0 == -1 and box.y1 == 5 and box[6] == 6 and io == nil and os == nil))",
                  {{}, {"one", "Size=7", "name=x=y 山", "two words"}, Box{{-1, 2, 3}, {4, 5, 6}}}, {}, settings);
    BOOST_TEST(ran.has_value(), ran.error_or(Error()).message);
    BOOST_TEST(valueOrThrow(describeScript(plugins, file)).settings.at(0).maximum == 9);
    BOOST_TEST(failsWith(tryScript("", {{}, {"sise=1"}}, {}, settings), "it has no setting sise; it has size, name"));
    BOOST_TEST(failsWith(tryScript("", {{}, {"size=10"}}, {}, settings), "from 0 to 9"));
    script("assert(world.selection == nil)");
}

BOOST_AUTO_TEST_CASE(a_block_is_recognised_whether_or_not_its_defaults_are_spelt_out)
{
    BOOST_TEST(script(R"(
        world:set(0, 70, 0, "grass_block[snowy=false]")  world:set(1, 70, 0, "oak_log")  world:set(2, 70, 0, "cave_air")
        assert(world:is(0, 70, 0, "Grass Block") and not world:is(0, 70, 0, "grass_block[snowy=true]"))
        assert(world:is(1, 70, 0, "oak_log[axis=y]") and not world:is(1, 70, 0, "oak_log[axis=x]"))
        assert(world:is(2, 70, 0, "air") and world:is(1, 70, 0, { "oak_log", "dirt" }) and not world:is(1, 70, 0, { "dirt" })))")
                   .isNewStep);
    BOOST_TEST(failsWith(tryScript("world:is(0, 70, 0, { 'air', 'stoen' })"), "stoen"));
}

BOOST_AUTO_TEST_CASE(one_in_a_legacy_encoding_is_refused_with_its_line)
{
    BOOST_TEST(failsWith(tryScript("world:run('layer.add', { name = 'Caf\xe9' })"), ":2: it is not UTF-8"));
    BOOST_TEST(script("world:run('layer.add', { name = 'Café' })").isNewStep);
}

BOOST_AUTO_TEST_CASE(it_imports_files_from_beside_it_and_from_nowhere_else)
{
    saveShrine(file.parent_path() / "parts/shrine.nbt");
    saveShrine(root / "private.nbt");
    savePlateau(root / "private.png", 70);
    script(R"(world:run("import", { file = "parts/shrine.nbt", at = { 0, 64, 0 }, no_air = true, anchor = true })
        assert(world:get(1, 65, 0) == "minecraft:gold_block")
        world:run("edit.flatten", { at = { 0, 0 }, radius = 60, to = 73 })
        assert(world:get(1, 75, 0) == "minecraft:gold_block")
        world:run("layer.add", { name = "Shrines", kind = "scatter", object = { "parts/shrine.nbt" }, spacing = 50, where = "x > 500" }))");
    BOOST_TEST(count({{0, 75, 0}, {0, 75, 0}}).blockEntities == 1);
    const std::string outside = (root / "private").string();
    for (const std::string& code :
         {std::format("world:run('import', {{ file = [[{}.nbt]], at = {{ 0, 64, 0 }} }})", outside),
          std::string("world:run('layer.add', { name = 'A', kind = 'scatter', object = '../private.nbt' })"),
          std::format("world:run('edit.stamp', {{ file = [[{}.png]], at = {{ 0, 0 }}, size = 50, by = 9 }})", outside),
          std::string("world:run('edit.fill', { box = { 0, 0, 0, 1, 1, 1 }, block = 'air', where = "
                      "'image(\"../private.png\") > 0' })"),
          std::string("world:run('layer.load', { preset = '../preset' })")})
        BOOST_TEST(failsWith(tryScript(code), "those in its own folder"));
    BOOST_TEST(
        failsWith(tryScript("world:run('layer.save', { name = 'Shrines', preset = 'out' })"), "cannot save a preset"));
}

BOOST_AUTO_TEST_CASE(writes_may_be_many_large_and_far_apart)
{
    const Change change = script(R"(for at = 0, 2999 do world:set(at * 9999 - 15e6, 70, at * 32, "tuff") end
        world:fill(0, 100, 0, 599, 100, 599, "glass")
        assert(world:get(-15e6, 70, 0) == "minecraft:tuff" and world:get(599, 100, 599) == "minecraft:glass"))");
    BOOST_TEST((change.voxels == 3000 + 600 * 600 && change.state.history.undoSteps == 1));
}

BOOST_AUTO_TEST_CASE(the_shipped_scripts_do_what_they_say)
{
    shipped("Fence", {{0, 0, 0}, {16, 0, 8}});
    BOOST_TEST((stateAt({8, 65, 0}) == "minecraft:oak_log" && stateAt({16, 66, 8}) == "minecraft:lantern"));
    BOOST_TEST(mentions(stateAt({3, 64, 0}), "east=true,north=false,south=false"));
    BOOST_TEST(count({{-1, 64, -1}, {17, 64, 9}}).nonAir == 48);

    fill({{30, 64, 30}, {31, 73, 31}}, "stone");
    shipped("Naturalise", {{30, 60, 30}, {30, 90, 30}}, {"depth=2"});
    BOOST_TEST((stateAt({30, 73, 30}) == "minecraft:grass_block" && stateAt({30, 71, 30}) == "minecraft:dirt"));
    BOOST_TEST((stateAt({30, 63, 30}) == "minecraft:stone" && stateAt({31, 73, 30}) == "minecraft:stone"));

    BOOST_TEST(shipped("Street Grid", {{100, 0, 100}, {196, 0, 148}}, {"paving=tuff"}).state.history.undoSteps == 4);
    BOOST_TEST(valueOrThrow(world().reader().features()).size() == 5U);
    BOOST_TEST((stateAt({148, 63, 120}) == "minecraft:tuff" && stateAt({124, 63, 124}) == "minecraft:grass_block"));
}

BOOST_AUTO_TEST_SUITE_END()
