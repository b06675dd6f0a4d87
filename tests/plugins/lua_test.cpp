#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/shaped_world.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

struct Scripts : Scratch {
    std::filesystem::path file = folder / "моя land.lua";

    Result<std::shared_ptr<const Generator>> load(std::string_view text, std::vector<std::string> settings = {}) const
    {
        save(file, text);
        const PluginHost host(std::array{folder, shippedFolder()}, hostPaths(),
                              {.limits = {std::chrono::seconds(2), 300}});
        const PluginRecord& record = host.plugins().records.front();
        if (record.error)
            return std::unexpected(*record.error);
        return attempt([&] {
            return start(recipeOf(record.id, 1, std::move(settings), {}, host.generators()), host.generators());
        });
    }

    /// Generates a tile with a script that has `fillCode` on line 4.
    Result<Tile> fill(std::string_view fillCode, std::string_view createCode = "", TileRequest request = {}) const
    {
        return load(std::format(
                        "return {{ id = 'test', create = function(world)\nlocal stone = world:block('stone') {}\n"
                        "return function(tile)\n{}\nend end }}",
                        createCode, fillCode))
            .and_then([&](const auto& generator) { return generator->tile(request); });
    }
};

std::vector<Surface> surfacesOf(const Generator& generator)
{
    return valueOrThrow(generator.tile({{-2, 3}, 64, true})).surfaces;
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(lua_suite, Scripts)

BOOST_AUTO_TEST_CASE(the_two_templates_make_the_same_world_however_the_script_was_saved)
{
    const PluginHost compiled(std::array<std::filesystem::path, 1>{FIXTURE_FOLDER "/template"}, hostPaths());
    const auto expected =
        surfacesOf(*start(recipeOf("my_hills", 1, {}, {}, compiled.generators()), compiled.generators()));
    BOOST_TEST((expected.front().ground != expected.back().ground));

    const std::string text = contentsOf(SOURCE_FOLDER "/app/templates/my_hills.lua");
    const auto withLineEnds = [&](std::string_view end) {
        return text | std::views::split('\n') | std::views::join_with(end) | std::ranges::to<std::string>();
    };
    file.replace_extension(".LUA");
    for (const std::string& saved :
         {text, "\xef\xbb\xbf" + withLineEnds("\r\n"), withLineEnds("\r"), "-- caf\xe9\n" + text})
        BOOST_TEST((surfacesOf(*valueOrThrow(load(saved))) == expected));
    BOOST_TEST(failsWith(load(std::string("\xff\xfer\0e\0t\0", 8)), "save it as UTF-8"));
}

BOOST_AUTO_TEST_CASE(a_setting_can_be_marked_as_advanced)
{
    save(file, R"(return { id = "marked", create = function() return function() end end, settings = {
        { key = "rare", default = false, advanced = true }, { key = "usual", default = false } } })");
    const PluginHost host(std::array{folder, shippedFolder()}, hostPaths());
    const SettingSpecs specs = valueOrThrow(host.generators().named("marked")).settings;
    BOOST_TEST((specs.at(0).isAdvanced && !specs.at(1).isAdvanced));
}

BOOST_AUTO_TEST_CASE(settings_of_every_kind_reach_the_script)
{
    const auto generator = valueOrThrow(load(R"(return { id = "kinds", version = 7, settings = {
        { key = "n", default = 0.5, min = 0, max = 9 }, { key = "i", type = "integer", default = 2, min = 1, max = 3 },
        { key = "t", default = false }, { key = "c", default = "b", choices = { "a", "b" } }, { key = "s", default = "" },
        { key = "b", type = "block", default = "dirt" } },
        create = function(world)
            local s = world.settings
            assert(s.n == 2.5 and s.i == 2 and s.t == true and s.c == "a" and s.s == "it's \"%s\" 山")
            local block = world:block(s.b)
            return function(tile) tile:layers(0, 0, block) end, function() return 5, -7.5, 90 end
        end })",
                                             {"n=2.5", "t=on", "c=A", "s=it's \"%s\" 山", "b=Sand"}));
    BOOST_TEST(generator->recipe().version == 7U);
    BOOST_TEST(valueOrThrow(generator->tile({})).at({0, 0, 0}).state() == "minecraft:sand");
    BOOST_TEST((valueOrThrow(generator->spawn()).voxel == glm::ivec3(5, 1, -8)));
}

BOOST_AUTO_TEST_CASE(runs_boxes_and_columns_land_where_they_should)
{
    const Tile tile =
        valueOrThrow(fill(R"(
        tile:fill(34, -math.huge, -0.5, stone)  tile:replace(34, -3, 9, stone, lamp)
        tile:box(-60, 10, 67, -55, 11, 62, lamp)  tile:biome(2, second, 0x102030)  tile:canopy(1024, stone, 9, 40)
        assert(tile:holds(34, -4, stone) and not tile:holds(34, 0, stone) and not tile:cancelled())
        local xs, zs = tile:points()
        assert(xs[34] == -62 and zs[34] == 66 and tile.step == 2)
        assert(tile:sample(noise)[34] == noise:sample({ -62 }, { 66 })[1])
        assert(noise:levels({ 5, 1, 6 }, { 7, 3, 8 }, { 2, 40 })[2][2] == noise:sample3({ 1 }, { 40 }, { 3 })[1])
        assert(noise:sample3({ 1 }, { 2 }, { 3 })[1] ~= noise:sample3({ 1 }, { 40 }, { 3 })[1]))",
                          "local lamp = world:block('my:lamp', { colour = 0xff0000, emission = 9 }) "
                          "local first, second = world:biome('a'), world:biome('b') local noise = world:noise('n')",
                          {{-1, 1}, 2}));
    BOOST_TEST(tile.at({1, -64, 1}).state() == "minecraft:stone");
    BOOST_TEST((tile.at({1, -1, 1}).state() == "my:lamp" && tile.at({1, 0, 1}).isAir()));
    for (int i = 0; i < 7; ++i)
        for (int j = 0; j < 4; ++j)
            BOOST_TEST(tile.at({i, 11, j}).isAir() == (i < 2 || i > 4 || j > 1));
    BOOST_TEST(
        (tile.surfaces[1].biome == 1 && tile.surfaces[1].tint == 0x102030 && tile.surfaces.back().canopyCover == 40));
}

BOOST_AUTO_TEST_CASE(errors_name_the_file_and_the_line)
{
    for (const auto& [mistake, cause] :
         {std::pair("local x = = 1", "unexpected symbol"),
          {"local x = nil + 1", "attempt to perform arithmetic"},
          {"error('no')", "no"},
          {"error({})", "table"},
          {"tile:fill(0, 1, 2, stone)", "columns are numbered from 1 to 1024, not 0"},
          {"tile:fill(1, 1, 2, grass)", "the block must be a number, not nil"},
          {"tile:set(1, 0 / 0, stone)", "y is not a number"},
          {"tile:set(1, 1, 99)", "99 is not a number that world:block gave"},
          {"tile:sample({})", "this needs a noise"},
          {"world:noise('n', { octave = 2 })", "each key of a noise must be one of"},
          {"world:noise('n'):sample({ 1, 2 }, { 1 })", "the lists must be of equal length"},
          {"world.block('dirt')", "call world:block with a colon"},
          {"world:block('grass block')", "\"grass block\" is not a block"},
          {"world:biome('late')", "a biome can only be declared in create"},
          {"local x = world.settings.typo", "there is no setting typo"},
          {"math.random()", "math.random would differ"},
          {"local function f() return 1 + f() end f()", "stack overflow"}})
        BOOST_TEST(failsWith(fill(mistake), std::format("моя land.lua:4: {}", cause)));
    BOOST_TEST(failsWith(load(""), "land.lua: what the script returns must be a table"));
    BOOST_TEST(failsWith(load("return { id = 'My Land', create = print }"), "\"My Land\" is not"));
    BOOST_TEST(failsWith(load("return { id = 'a', create = function() end }"), "create returns must be a function"));
}

BOOST_AUTO_TEST_CASE(a_stack_overflow_names_its_line_however_the_frames_fall)
{
    for (std::string locals; locals.size() < 120; locals += "local a=1 ")
        BOOST_TEST(failsWith(fill(std::format("local function f() {} return 1 + f() end f()", locals)),
                             "land.lua:4: stack overflow"));
}

BOOST_AUTO_TEST_CASE(a_script_reaches_no_files_processes_ffi_or_bytecode)
{
    BOOST_TEST(fill(R"(
        for name in ("io os package dofile loadfile load loadstring debug jit ffi getfenv setfenv module "
            .. "newproxy collectgarbage"):gmatch("%S+") do assert(_G[name] == nil, name) end
        assert(not pcall(require, "ffi") and not pcall(require, "io"))
        assert(("").dump == nil and getmetatable(tile) == "tile" and getmetatable(1LL) == "ffi")
        for _, exposed in ipairs { tile, world, world:noise("n"), tile.__index } do
            for key, value in pairs(exposed) do assert(type(value) ~= "cdata" and type(value) ~= "userdata", key) end
        end)")
                   .has_value());
    BOOST_TEST(failsWith(load(std::string("\x1bLJ\x02\0\0", 6)), "it is bytecode"));
}

BOOST_AUTO_TEST_CASE(a_script_that_changes_its_libraries_changes_only_its_own)
{
    const Result<Tile> tile = fill(R"(
        local xs, ys = {}, {}
        for at = 1, 1024 do xs[at], ys[at] = at, at end
        local levels = noise:levels(xs, xs, ys)
        assert(levels[1024][1024] == noise:levels({ 1024 }, { 1024 }, { 1024 })[1][1])
        assert(world:block("air") == 0 and ("a"):twice() == "aa")
        tile:layers(0, 0, stone))",
                                   "local noise = world:noise('n') function string.twice(s) return s .. s end "
                                   "for _, library in ipairs { math, table, bit } do for name in pairs(library) do "
                                   "library[name] = function() return 1 end end end string.lower, string.find = nil");
    BOOST_TEST(tile.has_value(), tile.error_or(Error()).message);
    BOOST_TEST(failsWith(fill("error('mine')", "getmetatable('').__index = nil"), ":4: mine"));
}

BOOST_AUTO_TEST_CASE(a_script_that_runs_away_is_ended)
{
    BOOST_TEST(failsWith(fill("while true do end"), "the tile at 0,0: it made no progress"));
    BOOST_TEST(failsWith(load("while true do end"), "being loaded and tried, it made no progress"));
    BOOST_TEST(failsWith(fill("local t = {} while true do t[#t + 1] = ('x'):rep(1e6 + #t) end"), "more than 300 MiB"));
}

BOOST_AUTO_TEST_CASE(the_templates_follow_guides_so_their_lowered_land_floods)
{
    const auto landscape =
        landscapeOf({dab(flattenBrush, {-4096, 6144}, 900, 20), dab(flattenBrush, {-2112, 8128}, 900, 200)});
    const PluginHost compiled(std::array<std::filesystem::path, 1>{FIXTURE_FOLDER "/template"}, hostPaths());
    const auto expected =
        surfacesOf(*start(recipeOf("my_hills", 1, {}, {}, compiled.generators()), compiled.generators())
                        ->withLandscape(landscape));
    BOOST_TEST((expected.front().ground == 20 && expected.front().water == 62));
    BOOST_TEST((expected.back().ground == 200 && !expected.back().water));
    BOOST_TEST((surfacesOf(*valueOrThrow(load(contentsOf(SOURCE_FOLDER "/app/templates/my_hills.lua")))
                                ->withLandscape(landscape)) == expected));
}

BOOST_AUTO_TEST_CASE(a_script_reads_every_channel_within_its_reach_and_no_further)
{
    const auto script = [](int x) {
        return std::format(R"(return {{ id = 'test', guide_reach = 5, create = function(world)
            local plains, moon = world:biome('plains'), world:biome('moon')
            return function(tile)
                local guide = tile:guides({{ {} }}, {{ 0 }})[1]
                assert(guide.biome == moon and guide.trees == -1 and guide.keep == 1 and tile:guide(1024).biome == nil)
                tile:layers(0, guide.lift, guide.surface)
            end end }})",
                           x);
    };
    const auto landscape =
        landscapeOf({dab(raiseBrush, {-5, 0}, 4, 7), dab(treesBrush, {-5, 0}, 4, -1),
                     dab(biomeBrush, {-5, 0}, 4, 0, "moon"), dab(surfaceBrush, {-5, 0}, 4, 0, "minecraft:tuff")});
    const Tile tile = valueOrThrow(valueOrThrow(load(script(-5)))->withLandscape(landscape)->tile({}));
    BOOST_TEST((tile.surfaces[0].ground == 7 && tile.at({0, 7, 0}) == block("tuff")));
    BOOST_TEST(
        failsWith(valueOrThrow(load(script(-6)))->withLandscape(landscape)->tile({}), "beyond its guide reach of 5 m"));
    BOOST_TEST(failsWith(fill("tile:steer(1, 0)"), "land.lua:4: to follow guides"));
}

BOOST_AUTO_TEST_SUITE_END()
