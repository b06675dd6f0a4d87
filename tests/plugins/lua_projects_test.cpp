#include "base/text.hpp"
#include "edit/provenance.hpp"
#include "mesh/mesher.hpp"
#include "support/schematics.hpp"
#include "support/shaped_world.hpp"

#include <regex>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct LuaProject : Scratch {
    std::filesystem::path project = root / "мои 100%" / "isle";
    std::vector<std::string> warnings;

    /// Line 2 of the script is `createCode`, and line 4 is `fillCode`.
    void write(std::string_view createCode, std::string_view fillCode = "", std::string_view fields = "") const
    {
        save(project / "isle.lua",
             std::format("return {{ id = 'isle', {} create = function(world) local stone = world:block('stone')\n"
                         "{}\nreturn function(tile)\n{}\nend end }}",
                         fields, createCode, fillCode));
    }
    PluginHost host() const { return {std::array{project, shippedFolder()}, hostPaths()}; }
    Result<std::shared_ptr<const Generator>> tryStart(std::vector<std::string> settings = {})
    {
        return attempt([&] {
            const PluginHost plugins = host();
            const auto generator =
                start(recipeOf("isle", 1, std::move(settings), {}, plugins.generators()), plugins.generators());
            generator->sendWarningsTo([this](const std::string& warning) { warnings.push_back(warning); });
            return generator;
        });
    }
    std::shared_ptr<const Generator> started() { return valueOrThrow(tryStart()); }
    Result<Tile> tileOf(std::string_view createCode, std::string_view fillCode = "")
    {
        write(createCode, fillCode);
        return tryStart().and_then([](const auto& generator) { return generator->tile({}); });
    }
    std::vector<std::string> brokenFiles() const
    {
        std::vector<std::string> names;
        const PluginHost plugins = host();
        for (const PluginRecord& record : plugins.plugins().records)
            if (record.error)
                names.push_back(record.path.filename().string());
        return names;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(lua_projects_suite, LuaProject)

BOOST_AUTO_TEST_CASE(modules_load_once_however_they_are_named_and_are_no_generators)
{
    save(project / "level.lua",
         "\xef\xbb\xbfloads = (loads or 0) + 1\r\nreturn { id = 5, create = require [[Parts.Deep]] }");
    save(project / "parts/deep.LUA", "return require('parts') + 1 -- require 'missing'");
    save(project / "parts/init.lua", "return 40");
    save(project / "unused.lua", "return {}");
    const Tile tile =
        valueOrThrow(tileOf("local level = require 'level' assert(level == require('level') and loads == 1)",
                            "tile:layers(0, level.create, stone)"));
    BOOST_TEST(tile.surfaces[0].ground.value_or(0) == 41);
    BOOST_TEST(brokenFiles().empty());
    BOOST_TEST(tileOf("assert(require('par' .. 'ts') == 40)").has_value());

    write("");
    save(project / "other.lua", "return { create = function() end }");
    BOOST_TEST(std::ranges::contains(brokenFiles(), "other.lua"));
}

BOOST_AUTO_TEST_CASE(only_the_files_that_it_requires_change_a_build)
{
    save(project / "level.lua", "return 1");
    write("require 'level'");
    const Plugin first = started()->plugin();
    save(project / "unused.lua", "return 2");
    BOOST_TEST(started()->plugin().digest == first.digest);
    save(project / "level.lua", "return 2");
    BOOST_TEST((started()->plugin().digest != first.digest && started()->plugin().sourceDigest != first.sourceDigest));

    // Stored worlds have recorded this for scripts without modules.
    write("");
    BOOST_TEST(started()->plugin().sourceDigest == (digestOf(contentsOf(project / "isle.lua")) | 1));
}

BOOST_AUTO_TEST_CASE(a_mistake_in_a_module_gives_its_line_and_the_calls_that_led_there)
{
    save(project / "parts/deep.lua",
         "local function inner(tile)\ntile:fill(0, 0, 0, 0) end\nreturn function(tile) inner(tile) return 1 end");
    const Result<Tile> failed = tileOf("local deep = require 'parts.deep'", "deep(tile)");
    BOOST_TEST(failsWith(
        failed, "parts/deep.lua:2: columns are numbered from 1 to 1024, not 0\n    called from parts/deep.lua:3"));
    BOOST_TEST(failsWith(failed, "\n    called from isle.lua:4"));
    const Result<Tile> misspelt = tileOf("", "tile:fil(1, 0, 0, 0)");
    BOOST_TEST(failsWith(misspelt, "isle.lua:4: attempt to call method 'fil'"));
    BOOST_TEST(!misspelt.error().message.contains("called from"));
    save(project / "a.lua", "require 'b'");
    save(project / "b.lua", "require 'a'");
    save(project / "broken.lua", "\nreturn = 1");
    save(root / "outside.lua", "return 1");
    BOOST_TEST(failsWith(tileOf("require 'a'"), "b.lua:1: the module a requires itself"));
    BOOST_TEST(failsWith(tileOf("require 'broken'"), "broken.lua:2: unexpected symbol"));
    for (const char* name : {"nothing", "ffi", "os", "../../outside"})
        BOOST_TEST(failsWith(tileOf(std::format("require '{}'", name)), "isle.lua:2: there is no module"));
}

BOOST_AUTO_TEST_CASE(data_counts_by_its_content_and_is_watched)
{
    save(project / "Data/level.txt", "30");
    write("local level = tonumber(world:read 'data\\\\Level.txt') assert(not pcall(world.read, world, 'extra.txt'))",
          "tile:layers(0, level, stone)");
    const auto first = started();
    BOOST_TEST((first->groundAt({0, 0}) == 30 && !first->isOutdated()));
    save(project / "Data/level.txt", "31");
    BOOST_TEST(first->isOutdated());
    BOOST_TEST(started()->inputsDigest() != first->inputsDigest());
    BOOST_TEST(Provenance::of(*started()).data != Provenance::of(*first).data);
    save(project / "Data/level.txt", "30");
    const auto again = started();
    BOOST_TEST(again->inputsDigest() == first->inputsDigest());
    save(project / "extra.txt", "");
    BOOST_TEST(again->isOutdated());

    // Other threads start later, and must see the data as it was.
    save(project / "Data/level.txt", "99");
    valueOrThrow(parallelFor(64, Executor(4), [&](std::size_t at) {
        if (valueOrThrow(first->tile({{static_cast<int>(at), 0}})).surfaces[0].ground != 30)
            throwError(ErrorCode::Invalid, "a tile saw the new data");
    }));
}

BOOST_AUTO_TEST_CASE(a_listed_tree_is_sorted_and_watched_at_any_depth)
{
    for (const char* name : {"trees/b.txt", "trees/a/z.txt", "trees/.hidden"})
        save(project / name, "");
    write("assert(table.concat(world:files 'trees/', ' ') == 'trees/a/z.txt trees/b.txt')");
    const auto generator = started();
    BOOST_TEST(generator->watchedFolders().contains(realPath(project) / "trees/a"));
    save(project / "trees/a/deeper/new.txt", "");
    BOOST_TEST(generator->isOutdated());
}

BOOST_AUTO_TEST_CASE(it_reads_only_its_own_folder_and_the_files_that_the_user_chose)
{
    save(root / "secret.txt", "12");
    save(project / ".git/config", "");
    makeLink(root / "secret.txt", project / "link.txt");
    for (const std::string& path :
         {(root / "secret.txt").string(), std::string("../../secret.txt"), std::string(".git/config")})
        BOOST_TEST(
            failsWith(tileOf(std::format("world:read [[{}]]", path)), "those in its own folder that are not hidden"));
    BOOST_TEST(failsWith(tileOf("world:read 'link.txt'"), "it is a link to something hidden or outside"));
    BOOST_TEST(failsWith(tileOf("world:files '..'"), "those in its own folder"));
    BOOST_TEST(failsWith(tileOf("world:object 'none.schem'"),
                         "isle.lua:2: the object none.schem cannot be used: it is not in"));
    BOOST_TEST(failsWith(tileOf("", "world:read 'isle.lua'"), "can only be asked for in create"));

    write("assert(world:read(world.settings.map) == '12')", "", "settings = { { key = 'map', type = 'file' } },");
    BOOST_TEST(tryStart({"map=" + (root / "secret.txt").string()}).has_value());
    write("", "",
          std::format("settings = {{ {{ key = 'map', type = 'file', default = [[{}]] }} }},",
                      (root / "secret.txt").string()));
    BOOST_TEST(failsWith(tryStart(), "can have no default"));
}

BOOST_AUTO_TEST_CASE(an_image_gives_levels_or_colours)
{
    create_directories(project);
    writeGreyPng(project / "ramp.png", 2, 3, [](std::span<std::uint16_t> row) {
        std::ranges::copy(std::array<std::uint16_t, 2>{0, 65535}, row.begin());
    });
    const Result<Tile> tile =
        tileOf("local levels, colours = world:image 'ramp.png', world:image('ramp.png', { colours = true })", R"(
        assert(levels.width == 2 and levels.height == 3 and levels:sample(0.25, 1) == 0.25)
        local row = levels:sample({ -9, 0, 1, 9 }, 99)
        assert(row[1] == 0 and row[2] == 0 and row[3] == 1 and row[4] == 1)
        assert(colours:sample(0.9, 0) == 0 and colours:sample(1, 0) == 0xffffff))");
    BOOST_TEST(tile.has_value(), tile.error_or(Error()).message);
    BOOST_TEST(failsWith(tileOf("world:image('isle.lua', { colours = true })"), "it is not a PNG"));
}

BOOST_AUTO_TEST_CASE(an_object_stands_whole_across_tiles_with_its_block_entities)
{
    saveShrine(project / "shrine.nbt");
    write("local shrine = world:object 'shrine.nbt' assert(shrine.reach == 1 and shrine.height == 2)", R"(
        tile:layers(0, 0, stone)  tile:layers(1, 2, world:block "water")
        tile:place(shrine, 31, 5, 3, { rooted = true })  tile:place(shrine, 5, 5, 31, { turns = 1 })
        tile:place(shrine, 0, 5, 9, { mirrored = true })  tile:place(shrine, 20, 5, 20)  tile:box(20, 6, 20, 20, 6, 20, 0))");
    const auto generator = started();
    const auto tileAt = [&](int x, int z) { return valueOrThrow(generator->tile({{x, z}})); };
    const Tile middle = tileAt(0, 0);
    BOOST_TEST((middle.at({31, 1, 3}) == block("stone") && middle.at({5, 4, 31}).isAir()));
    BOOST_TEST(mentions(middle.at({5, 6, 31}).state(), "facing=east"));
    BOOST_TEST((tileAt(1, 0).at({0, 6, 3}) == block("gold_block")));
    BOOST_TEST((tileAt(0, 1).at({5, 6, 0}) == block("gold_block")));
    BOOST_TEST((tileAt(-1, 0).at({31, 6, 9}) == block("gold_block")));
    BOOST_TEST(middle.attachments.size() == 3U); // The fourth went with its chest.
    BOOST_TEST(std::ranges::count(middle.attachments, Orientation{1, false}, &Attachment::orientation) == 1);
}

BOOST_AUTO_TEST_CASE(an_object_of_boxes_keeps_its_foot_and_its_leaves_give_way)
{
    const Tile tile = valueOrThrow(tileOf(
        "local bush = world:object { { 2, -1, 0, 4, 1, 0, world:block 'oak_leaves' }, { 3, 1, 0, 3, 1, 0, 0 } }",
        "tile:set(3, 10, stone) tile:place(bush, 0, 10, 0) assert(tile:get(3, 10) == stone and tile:get(1, 999) == 0)"
        "tile:set(1, 0, tile:get(5, 9))"));
    BOOST_TEST((tile.at({2, 10, 0}) == block("stone") && tile.at({3, 11, 0}).isAir()));
    BOOST_TEST(
        (tile.at({4, 9, 0}) == block("oak_leaves[persistent=true]") && tile.at({0, 0, 0}) == tile.at({4, 9, 0})));
    BOOST_TEST(failsWith(tileOf("world:object { { 0, 0, 0, 1e9, 0, 0, stone } }"), "more than 128 m beside its foot"));
}

BOOST_AUTO_TEST_CASE(scattered_places_keep_their_distance_and_are_the_same_from_every_tile)
{
    const Result<Tile> tile = tileOf("local places = world:scatter('trees', 6)", R"(
        local xs, zs = places:within(-100, -100, 131, 131)
        assert(#xs > 800 and math.abs(#xs / 232 ^ 2 / places.density - 1) < 0.1)
        local nearX, nearZ = tile:near(places, 4)
        local seen = 0
        for a = 1, #xs do
            for b = 1, a - 1 do assert((xs[a] - xs[b]) ^ 2 + (zs[a] - zs[b]) ^ 2 >= 36) end
            if math.min(xs[a], zs[a]) >= -4 and math.max(xs[a], zs[a]) <= 35 then
                seen = seen + 1
                assert(nearX[seen] == xs[a] and nearZ[seen] == zs[a])
            end
        end
        assert(seen == #nearX))");
    BOOST_TEST(tile.has_value(), tile.error_or(Error()).message);
    BOOST_TEST(failsWith(tileOf("world:scatter('trees', 1):within(-1e9, 0, 1e9, 0)"), "over a million"));
}

BOOST_AUTO_TEST_CASE(bulk_writes_equal_single_ones)
{
    const char* setup =
        R"(local dice, sand, clay = world:random 'dice', world:block 'sand', world:block 'clay' local noise = world:noise('n', { wavelength = 15 }))";
    const std::string lists = R"(local xs, zs = tile:points()
        local lows, highs, blocks = dice(xs, zs), dice(xs, zs, 1), {}
        for at = 1, 1024 do
            assert(highs[at] == dice(xs[at], zs[at], 1))
            lows[at], highs[at], blocks[at] = -200 + 260 * lows[at], at == 9 and 1e12 or 20 + 90 * highs[at], at % 3 == 0 and sand or clay
        end
        local mask = world:density(xs, zs, 40, 100):warp(noise, 9):add(noise):map(steeper):above(0) )";
    const std::string create = setup + std::string(" local steeper = world:spline { { -1, -5 }, { 1, 4 } }");
    const Tile bulk = valueOrThrow(tileOf(create, lists + R"(
        tile:fill_columns(-64, -10, clay)  tile:fill_columns(lows, highs, stone)  tile:fill_columns(0, lows, sand, 0)
        tile:fill_columns(30, 33, blocks, stone)  tile:fill_mask(mask, sand, stone)  tile:fill_mask(mask:skin(1), blocks))"));
    const Tile single = valueOrThrow(tileOf(create, lists + R"(
        for at = 1, 1024 do
            tile:fill(at, -64, -10, clay)  tile:fill(at, lows[at], highs[at], stone)  tile:replace(at, 0, lows[at], 0, sand)
            tile:replace(at, 30, 33, stone, blocks[at])
            for _, run in ipairs(mask:runs(at)) do tile:replace(at, run[1], run[2], stone, sand)  tile:set(at, run[2], blocks[at]) end
        end)"));
    int differing = 0;
    forEachIn(Box{{0, -64, 0}, {31, 319, 31}},
              [&](glm::ivec3 voxel) { differing += bulk.at(voxel) == single.at(voxel) ? 0 : 1; });
    BOOST_TEST(differing == 0);
    BOOST_TEST((bulk.at({8, 319, 0}) == block("stone")));
}

BOOST_AUTO_TEST_CASE(the_shaping_tools_take_numbers_or_lists_and_name_their_mistakes)
{
    const Result<Tile> tile =
        tileOf("local curve, noise = world:spline({ { 0, 0 }, { 2, 10 } }, { straight = true }), world:noise 'n' "
               "local choose = world:climate { { 'cold', { -1, 0 }, 0 }, { 'hot', { 0, 1 }, 0 } }",
               R"(
        assert(curve(1) == 5 and curve({ -1, 9 })[2] == 10 and choose(0.5, 3) == 'hot' and choose({ -2, 2 }, 0)[1] == 'cold')
        local xs, ys, zs = noise:warp3(30, { 1 }, { 2 }, { 3 })
        assert(xs[1] ~= 1 and ys[1] ~= 2 and zs[1] ~= 3)
        local density = world:density({ 0 }, { 0 }, 0, 16)
        density:add((select(2, density:points())), 0.5)
        assert(density:at(6)[1] == 3 and density:above(6):runs(1)[1][1] == 13 and density:ground():tops()[1] == 16))");
    BOOST_TEST(tile.has_value(), tile.error_or(Error()).message);
    for (const auto& [mistake, cause] :
         {std::pair("world:spline { { 1, 0 }, { 0, 1 } }", "isle.lua:2: each point of a spline needs a greater x"),
          {"world:climate { { 1, 0, 0 }, { 2, 0 } }", "as many ranges as the first"},
          {"world:climate { { 1, 0, 0 } } (5)", "needs 2 measures, not 1"},
          {"world:density({ 0 }, { 0 }, 0, 0 / 0)", "is not a number (NaN)"},
          {"world:density({ 0 }, { 0 }, 0, 1, { cell_width = 0 })", "from 1 to 256 m"}})
        BOOST_TEST(failsWith(tileOf(mistake), cause));
    BOOST_TEST(
        failsWith(tileOf("local mask = world:density({ 0 }, { 0 }, 0, 9):ground()", "mask:tops()"), "cannot be kept"));
    BOOST_TEST(
        failsWith(tileOf("", "tile:fill_mask(world:density({ 0 }, { 0 }, 0, 9):ground(), stone)"), "1024 columns"));
}

BOOST_AUTO_TEST_CASE(biomes_vary_with_height_in_the_count_the_tints_and_under_strokes)
{
    write(
        "world:biome('plains', 0x00ff00) local cave = world:biome('minecraft:lush_caves', 0xff0000)",
        "tile:layers(-64, 40, world:block 'grass_block') for at = 1, 1024, 8 do tile:fill_biome(at, 9, 14, cave) end");
    const auto generator = started();
    const World world = valueOrThrow(World::create(folder, generator->recipe()));
    const auto caveVoxelsIn = [&](const Generator& land, const Box& box) {
        return valueOrThrow(countBlocks(land, world.reader(), box, Executor(2))).biomes["minecraft:lush_caves"];
    };
    BOOST_TEST(caveVoxelsIn(*generator, {{0, -64, 0}, {7, 319, 0}}) == 4 * 8); // The cells run from y = 8 to 15.
    BOOST_TEST(caveVoxelsIn(*generator, {{-2, 10, -1}, {1, 99, 0}}) == 2 * 6 * 2);
    const auto raised = generator->withLandscape(landscapeOf({dab(flattenBrush, {0, 0}, 200, 60)}));
    BOOST_TEST(
        (caveVoxelsIn(*raised, {{0, 28, 0}, {0, 35, 0}}) == 8 && caveVoxelsIn(*raised, {{0, 0, 0}, {0, 27, 0}}) == 0));

    // A tinted pillar changes its colour where the cells begin and end.
    write("world:biome('plains', 0x00ff00) local cave = world:biome('moon', 0xff0000)",
          "tile:box(0, 0, 0, 0, 31, 0, world:block 'grass_block') tile:fill_biome(1, 9, 14, cave)");
    const auto pillar = started();
    const Neighbourhood around = Neighbourhood::around({}, [&](ColumnPos at) {
        return ComposedColumn::from(valueOrThrow(pillar->tile({at})), pillar->looks()).edited;
    });
    std::map<int, Colour> westFaces;
    for (const Quad& quad : lightAndMesh(around, 0).quads)
        if (quad.face() == Face::West)
            westFaces[quad.voxel().y] = quad.paint & 0xffffff;
    BOOST_TEST((westFaces[0] == 0x00ff00 && westFaces[8] == 0xff0000 && westFaces[16] == 0x00ff00));
    BOOST_TEST(failsWith(tileOf("", "tile:fill_biome(1, 0, 0, 7)"), "biome number 7"));
}

BOOST_AUTO_TEST_CASE(a_proposed_height_is_taken_by_a_new_world_and_only_grows_an_old_one)
{
    write("world:propose_height(0, 1023)");
    const PluginHost plugins = host();
    const auto heightOf = [&](const Recipe& before, bool keeps) {
        return valueOrThrow(revise(before, {"isle", {}, {}, keeps}, plugins.generators())).height;
    };
    BOOST_TEST((heightOf({}, false) == HeightRange{0, 1023}));
    BOOST_TEST((heightOf({}, true) == HeightRange()));
    BOOST_TEST((heightOf(recipeOf("flat"), false) == HeightRange{-64, 1023}));
    BOOST_TEST(failsWith(tileOf("world:propose_height(0, 5000)"), "the height that it proposes is wrong"));
}

BOOST_AUTO_TEST_CASE(a_slow_start_reports_its_progress_and_can_be_cancelled)
{
    write("while true do world:progress(0.25) end");
    for (const bool inProcess : {false, true}) {
        const PluginHost plugins(std::array{project, shippedFolder()}, hostPaths(), {.inProcess = inProcess});
        GeneratorType type = valueOrThrow(plugins.generators().named("isle"));
        const std::stop_source stop;
        double reported = 0;
        type.startControl = [&] {
            return JobControl{{},
                              [&](double done) {
                                  reported = done;
                                  stop.request_stop();
                              },
                              stop.get_token()};
        };
        BOOST_TEST(failsWith(Generator::create(type, type.adopt({})), "it was cancelled"));
        BOOST_TEST(std::abs(reported - 0.25) < 1e-5);
    }
}

BOOST_AUTO_TEST_CASE(extra_arguments_dots_and_misspelt_blocks_are_reported)
{
    valueOrThrow(tileOf(
        "world:warn 'mine' world:block 'stoen' world:block('glowing_moss', { colour = 1 }) world:block 'mod:thing'",
        "tile:set(1, 2, stone, stone) tile:warn 'theirs' world:block 'oak_log[axis=w]'"));
    BOOST_TEST_REQUIRE(warnings.size() == 5U, joined(warnings));
    for (const char* part :
         {"mine", "no block stoen; did you mean stone?", "isle.lua:4: tile:set takes 3 arguments, and ignores the rest",
          "theirs", "the axis of oak_log cannot be w"})
        BOOST_TEST(mentions(joined(warnings), part));
    warnings.clear();
    valueOrThrow(tileOf("world:biome 'minecraft:lush_cave' world:biome 'minecraft:plains' world:biome 'mine:own'"));
    BOOST_TEST((warnings.size() == 1 && warnings.front().ends_with("did you mean minecraft:lush_caves?")),
               joined(warnings));
    BOOST_TEST(failsWith(tileOf("local post = world:object { { 0, 0, 0, 0, 1, 0, stone } }",
                                "tile:place(post, 0, 0, 0, { turns = 90 })"),
                         "so 90 degrees is 1"));
    for (const char* call :
         {"tile.fill(1, 0, 0, stone)", "tile.biome(1, 0, 0)", "world:noise('n').sample({}, {})", "world.spline({})"})
        BOOST_TEST(failsWith(tileOf("", call), "with a colon, not a dot"));
}

BOOST_AUTO_TEST_CASE(a_field_is_worked_out_only_when_it_is_asked_for)
{
    write("local east, slow = world:field('east'), world:field('slow', 0, 1)",
          "tile:show(east, (tile:points())) assert(not tile:wants(slow))");
    const auto generator = started();
    BOOST_TEST(valueOrThrow(generator->tile({})).fieldValues.empty());
    BOOST_TEST(valueOrThrow(generator->tile({.position = {1, 0}, .step = 2, .field = 1})).fieldValues.at(3) == 70);
    BOOST_TEST(failsWith(generator->tile({.position = {}, .field = 2}), "assertion failed"));
    BOOST_TEST(failsWith(tileOf("world:field 'Two Words'"), "its field's name"));
}

BOOST_AUTO_TEST_CASE(the_annotations_name_every_method_and_no_other)
{
    const auto namesIn = [](const std::string& text, const char* pattern) {
        std::set<std::string> names;
        const std::regex expression(pattern);
        for (auto match = std::sregex_iterator(text.begin(), text.end(), expression); match != std::sregex_iterator();
             ++match)
            names.insert(lowered(match->str(1)) + ':' + match->str(2));
        return names;
    };
    std::string api;
    for (const auto& [name, text] : filesIn(SOURCE_FOLDER "/plugins/generators/lua/api"))
        api += text;
    api = std::regex_replace(api, std::regex(R"re(define\("(\w+)")re"), "function world:$1(");
    const std::string annotations =
        std::regex_replace(contentsOf(SOURCE_FOLDER "/app/templates/terrane.lua"), std::regex("EditedWorld"), "World");
    const char* method = R"(function (\w+):(\w+)\()";
    BOOST_TEST(namesIn(api, method).size() > 60U);
    BOOST_TEST(namesIn(api, method) == namesIn(annotations, method), boost::test_tools::per_element());
}

BOOST_AUTO_TEST_SUITE_END()
