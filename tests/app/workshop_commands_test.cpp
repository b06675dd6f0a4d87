#include "edit/fill.hpp"
#include "session/session.hpp"
#include "support/saves.hpp"

#include <QImage>
#include <QProcess>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct WorkshopFixture : SaveExportFixture {
    std::string picture = (root / "out.png").string();

    QImage drawn(Words words, boost::json::value* report = nullptr) const
    {
        words.append_range(Words{"-o", picture, "--json"});
        const Outcome outcome = run(words, {"DISPLAY", "WAYLAND_DISPLAY"});
        BOOST_TEST_REQUIRE((outcome.status == 0 && outcome.errors.empty()), outcome.errors);
        if (report != nullptr)
            *report = boost::json::parse(outcome.output);
        return QImage(QString::fromStdString(picture));
    }
};

/// A world that is open as it is in the editor, on a generator that only the editor knows of.
struct OpenInEditor : Scratch {
    std::optional<PluginHost> host;
    std::unique_ptr<Session> session;

    OpenInEditor()
    {
        save(root / "plugins/evolving" LIBRARY_EXTENSION, evolvingBuild("First"));
        const PluginHost& plugins = host.emplace(std::array{root / "plugins", shippedFolder()}, hostPaths());
        World world = valueOrThrow(World::create(folder, recipeOf("evolving", 1, {}, {}, plugins.generators())));
        session = valueOrThrow(
            Session::start(std::move(world), plugins.plugins(), Executor(2), {[] {}, [](const Error&) {}}));
        session->streamer().setFocus({.position = {16, 80, 16}, .distance = 64, .detail = 16});
    }

    bool comesToShow(int y, std::string_view state) const
    {
        return eventually([&] {
            session->streamer().takeUpdates(1 << 20);
            const auto column = session->streamer().column({0, 0});
            return session->pending() == 0 && column && blockAt(*column, y) == block(state);
        });
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(workshop_commands_suite, WorkshopFixture)

BOOST_AUTO_TEST_CASE(maps_sections_and_statistics_need_no_display_and_store_nothing)
{
    const std::string world = newWorld({"--generator", "highlands"});
    const boost::json::value before = runJson({"info", world});
    const Words map{"map", world, "--radius", "2000", "--size", "300"};
    const auto mapWith = [&](const Words& more, boost::json::value* report = nullptr) {
        return drawn({std::from_range, std::array{map, more} | std::views::join}, report);
    };
    boost::json::value report;
    const QImage field = mapWith({"--show", "field:Warmth"}, &report);
    BOOST_TEST((field.size() == QSize(300, 300) &&
                report.at_pointer("/legend/min").as_double() < report.at_pointer("/legend/max").as_double()));
    const QImage bare = mapWith({"--show", "field:warmth", "--no-legend"});
    BOOST_TEST((bare.copy(0, 0, 300, 200) == field.copy(0, 0, 300, 200) && bare != field));
    mapWith({"--show", "biome"}, &report);
    BOOST_TEST(report.at_pointer("/legend/colours").as_object().contains("forest"));
    mapWith({"--show", "difference", "--set", "height=260"}, &report);
    BOOST_TEST(report.at_pointer("/legend/max").as_double() > 20);
    mapWith({"--show", "time", "--center", "0,0"}, &report);
    BOOST_TEST(report.at_pointer("/legend/max").as_double() > 0);

    const QImage sheet = mapWith({"--seeds", "1, 2,my seed"}, &report);
    BOOST_TEST((report.at_pointer("/maps/1/seed") == 2 && sheet.size() == QSize(300, 300)));
    const QImage own = drawn({"map", world, "--radius", "2000", "--size", "150"});
    BOOST_TEST((sheet.copy(5, 40, 140, 100) == own.copy(5, 40, 140, 100) &&
                sheet.copy(155, 40, 140, 100) != own.copy(5, 40, 140, 100)));
    int lettered = 0;
    for (int at = 0; at < 40 * 14; ++at)
        lettered += qGray(sheet.pixel(152 + at % 40, 2 + at / 40)) > 200 ? 1 : 0;
    BOOST_TEST(lettered > 10);

    BOOST_TEST((drawn({"section", world, "--from=-30,0", "--to", "0,40", "--scale", "2"}).size() == QSize(102, 768)));
    const boost::json::value stats = runJson({"stats", world, "--radius", "8000"});
    BOOST_TEST(stats.at("biomes").as_object().size() >= 5U);
    BOOST_TEST((stats.at("water").as_double() > 0 && stats.at_pointer("/heights/max").as_int64() > 200));
    BOOST_TEST(stats.at_pointer("/heights/histogram/0/min").as_int64() <= stats.at_pointer("/heights/min").as_int64());
    BOOST_TEST(runJson({"info", world}) == before);
    checkRefusal(run({"map", world, "-o", picture, "--radius", "9", "--show", "field:snow"}), 1, "it has warmth");
    checkRefusal(run({"map", world, "-o", picture, "--radius", "9", "--show", "snow"}), 2, "field:NAME");
    checkRefusal(run({"map", world, "-o", picture, "--radius", "9", "--seeds", "1,,2"}), 2, "--seeds takes");
}

BOOST_AUTO_TEST_CASE(a_profile_and_a_trace_say_where_the_time_went)
{
    const boost::json::value profile = runJson({"plugin", "profile", "highlands", "--seconds", "1"});
    BOOST_TEST(
        (profile.at("tiles_per_second").as_double() > 0 && profile.at_pointer("/functions/0/share").as_double() > 0));
    BOOST_TEST(mentions(serialize(profile.at("functions")), "caves.lua:"));
    const std::string trace = (root / "trace.json").string();
    runJson({"count", newWorld({"--generator", "flat"}), "--box", "64,0,-32,64,0,-32", "--trace", trace});
    BOOST_TEST(mentions(contentsOf(trace), R"("args":{"x":64,"z":-32,"step":1})"));
    BOOST_TEST(boost::json::parse(contentsOf(trace)).is_object());
}

BOOST_AUTO_TEST_CASE(a_save_gets_the_biomes_that_vary_with_height)
{
    save(root / "deep/deep.lua", R"(return { id = "deep", create = function(world)
        local stone, _, cave = world:block "stone", world:biome "minecraft:plains", world:biome "minecraft:lush_caves"
        return function(tile) tile:layers(-64, 63, stone) tile:fill_biome(5 + 32 * 8, -11, -10, cave) end end })");
    const Words plugin{"--plugin-dir", root / "deep"};
    const std::string bytes =
        exported(newWorld({"--generator", "deep", plugin[0], plugin[1]}), {"--box", firstChunk, plugin[0], plugin[1]})
            .chunk()
            .file();
    const AnvilChunk chunk(bytes);
    for (const AnvilChunk::Section& section : chunk.sections)
        for (const auto& [cell, id] : chunk.biomeIdsIn(section.y) | std::views::enumerate)
            BOOST_TEST(id ==
                       (section.y == -1 && cell == 1 + 4 * 2 + 16 * 1 ? "minecraft:lush_caves" : "minecraft:plains"));
}

BOOST_AUTO_TEST_CASE(a_mask_finds_a_biome_whether_or_not_either_side_gives_its_namespace)
{
    save(root / "dunes/dunes.lua", R"(return { id = "dunes", create = function(world)
        local sand = world:block "sand"
        local biomes = { world:biome "desert", world:biome "minecraft:desert", (world:biome "other:desert") }
        return function(tile)
            tile:layers(-64, 63, sand)
            for column, biome in ipairs(biomes) do tile:biome(column, biome) end
        end end })");
    const std::string plugins = root / "dunes";
    const std::string world = newWorld({"--generator", "dunes", "--plugin-dir", plugins});
    int y = 70;
    const auto matches = [&](int x, const std::string& biome) {
        const std::string box = std::format("{0},{1},0,{0},{1},0", x, ++y);
        runJson({"edit", world, "fill", "--box", box, "--block", "stone", "--where", "biome(" + biome + ")",
                 "--plugin-dir", plugins});
        return runJson({"count", world, "--box", box, "--plugin-dir", plugins}).at("non_air") == 1;
    };
    for (const std::string biome : {"desert", "minecraft:desert", "Minecraft:Desert", "other:desert"})
        for (const int x : {0, 1, 2})
            BOOST_TEST(matches(x, biome) == ((x == 2) == (biome == "other:desert")), biome << " at " << x);
}

BOOST_AUTO_TEST_CASE(a_script_runs_by_its_file_or_its_name_and_so_does_the_manuals)
{
    const std::string world = newWorld({"--generator", "flat"});
    const boost::json::value fenced =
        runJson({"script", world, "fence", "lanterns=off", "spacing=100", "--box", "0,0,0,4,0,4"});
    BOOST_TEST((fenced.at("changed") == 20 && fenced.at("undo_steps") == 1));
    checkRefusal(run({"script", world, "fence"}), 1, "select the land to fence in first");
    checkRefusal(run({"script", world, root / "none.lua"}), 1, "there is no such file");

    save(root / "echo.lua", "return { run = function(world) print(table.concat(world.args, '|')) end }");
    BOOST_TEST(mentions(run({"script", world, root / "echo.lua", "[a,b]", "-5", "два слова", "x=1"}).errors,
                        "[a,b]|-5|два слова|x=1"));

    const std::string manual = contentsOf(SOURCE_FOLDER "/docs/scripts.md");
    const std::size_t start = manual.find("```lua\n") + 7;
    save(root / "lamps.lua", manual.substr(start, manual.find("```", start) - start));
    const Outcome outcome =
        run({"script", world, root / "lamps.lua", "spacing=20", "--box", "0,0,0,200,0,200", "--json"});
    BOOST_TEST(boost::json::parse(outcome.output).at("changed").as_int64() > 100);
    BOOST_TEST(mentions(outcome.errors, " lamps"));
}

BOOST_FIXTURE_TEST_CASE(commands_take_their_turn_on_a_world_that_the_editor_has_open, OpenInEditor)
{
    session->apply(fillShape({}, Shape::box({{0, 70, 0}, {0, 71, 0}}), Mix(block("tuff")), {}), {});
    BOOST_TEST(runJson({"edit", folder, "replace", "--box", "0,71,0,0,80,0", "--from", "tuff", "--block", "bricks"})
                   .at("changed") == 1);
    BOOST_TEST(comesToShow(71, "bricks"));
    runJson({"edit", folder, "flatten", "--at", "0,0", "--radius", "50", "--to", "40"});
    BOOST_TEST(comesToShow(40, "grass_block"));
    runJson({"undo", folder});
    runJson({"set", folder, "--set", "level=50"});
    BOOST_TEST(comesToShow(50, "grass_block"));
    checkRefusal(run({"layer", folder, "hide", "None"}), 1, "None");

    std::array<QProcess, 4> together;
    for (const auto& [index, process] : together | std::views::enumerate)
        startProgram(process, terranePath(),
                     {"edit", folder, "place", "--at", std::format("0,{},0", 90 + index), "--block", "sand"});
    for (QProcess& process : together)
        BOOST_TEST(finish(process).status == 0);
    BOOST_TEST(eventually([&] { return session->snapshot().state.history.undoSteps == 7; }));
    session->submit([](const EditContext& context) { return context.world.undo(6); });
    BOOST_TEST(comesToShow(71, "tuff"));
    session.reset();
    BOOST_TEST(runJson({"check", folder, "--plugin-dir", root / "plugins"}).at("ok") == true);
}

BOOST_FIXTURE_TEST_CASE(the_editor_goes_on_after_a_command_is_cancelled_or_killed, OpenInEditor)
{
    save(root / "endless.lua", "return { run = function(world) world:run('layer.add', { name = 'A' }) while true do "
                               "world:progress(0) end end }");
    for (const bool isKilled : {false, true}) {
        QProcess command;
        startProgram(command, terranePath(), {"script", folder, root / "endless.lua"});
        BOOST_TEST_REQUIRE(eventually([&] { return session->activity().has_value(); }));
        session->apply(fillShape({}, Shape::box({{0, 70, 0}, {0, 70, 0}}), Mix(block(isKilled ? "sand" : "tuff")), {}),
                       {});
        if (isKilled)
            command.kill();
        else
            session->cancel();
        const Outcome outcome = finish(command);
        BOOST_TEST((isKilled || (outcome.status == 1 && outcome.errors.contains("cancelled this command"))));
        BOOST_TEST(comesToShow(70, isKilled ? "sand" : "tuff"));
        BOOST_TEST(session->snapshot().state.layers.size() == 1U);
    }
}

BOOST_AUTO_TEST_SUITE_END()
