#include "edit/count.hpp"
#include "generate/generator_check.hpp"
#include "support/shaped_world.hpp"
#include "support/test_game.hpp"

#include <hwy/highway.h>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct PackedWorld : ShapedWorld {
    const std::filesystem::path pack = root / "Mön pack";
    static constexpr HeightRange height{-64, 191};

    static Recipe recipeWith(const std::filesystem::path& packs = {}, const std::string& dimension = "overworld",
                             const char* game = classicGame)
    {
        return recipeOf("datapack", 7,
                        {std::format("game={}", game), "packs=" + packs.string(), "dimension=" + dimension}, height);
    }

    Result<std::shared_ptr<const Generator>> tryPack(const FileSet& files,
                                                     const std::string& dimension = "overworld") const
    {
        std::filesystem::remove_all(pack);
        return attempt([&] { return start(recipeWith(saveFolder(pack, files), dimension)); });
    }

    BlockCount countIn(const Generator& generator, const Box& box, unsigned threads = 2)
    {
        return valueOrThrow(countBlocks(generator, world().reader(), box, Executor(threads)));
    }
    std::uint64_t digestOfLand(const Generator& generator)
    {
        return countIn(generator, {{-40, -64, -40}, {40, 191, 40}}).digest;
    }

    /// The ground then lies 128 m higher for each 1 of height.
    static std::pair<std::string, std::string> levelAt(double level)
    {
        return {densityFile("height"), std::format("{}", level)};
    }
};

int meanGround(const Generator& generator, int step = 1)
{
    const Tile tile = valueOrThrow(generator.tile({{0, 0}, step, true}));
    return std::ranges::fold_left(tile.surfaces, 0,
                                  [](int sum, const Surface& surface) { return sum + present(surface.ground); }) /
           chunkArea;
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(datapack_suite, PackedWorld)

BOOST_AUTO_TEST_CASE(the_land_is_the_same_on_every_cpu_and_thread_count)
{
    const auto digest = [&](unsigned threads) {
        std::uint64_t sum = 0;
        for (const char* game : {classicGame, modernGame}) {
            const auto generator = start(recipeWith({}, "overworld", game));
            for (const int x : {-20, worldReach - 5000})
                sum += countIn(*generator, {{x, -64, 900}, {x + 30, 191, 930}}, threads).digest;
            for (const Surface& surface : valueOrThrow(generator->tile({{-1, 2}, 16, true})).surfaces)
                sum = sum * 31 + static_cast<std::uint64_t>(present(surface.ground)) + surface.biome;
        }
        return sum;
    };
    // Changed output needs a new generator version. ThreadSanitizer's build checks this with plain loops in SSE2.
    constexpr std::uint64_t expected = 11659396283826675169U;
    BOOST_TEST(digest(5) == expected);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        BOOST_TEST(digest(1) == expected, hwy::TargetName(target));
    }
    hwy::SetSupportedTargetsForTest(0);
}

BOOST_AUTO_TEST_CASE(it_passes_the_check_of_plugins)
{
    const Recipe recipe = recipeWith();
    const GeneratorCheckResult result =
        checkGenerator(valueOrThrow(shippedGenerators().forRecipe(recipe)), recipe, Executor(2));
    BOOST_TEST(joined(result.problems) == "");
}

BOOST_AUTO_TEST_CASE(a_world_of_any_height_holds_its_part_of_the_land)
{
    const auto usual = start(recipeWith());
    for (const HeightRange range : {HeightRange{-2032, 2031}, HeightRange{3, 70}, HeightRange{1000, 1015}}) {
        Recipe recipe = recipeWith();
        recipe.height = range;
        const auto generator = start(recipe);
        for (const int step : {1, 8}) {
            const Tile tile = valueOrThrow(generator->tile({{5, -3}, step}));
            const Tile expected = valueOrThrow(usual->tile({{5, -3}, step}));
            int wrong = 0;
            for (int y = range.min; y <= range.max; ++y)
                wrong +=
                    int{tile.at({7, y, 20}) != (y < height.min || y > height.max ? Block() : expected.at({7, y, 20}))};
            BOOST_TEST(wrong == 0);
        }
    }
}

BOOST_AUTO_TEST_CASE(the_spawn_is_on_dry_ground_of_the_wanted_climate)
{
    const auto generator = start(recipeWith());
    const glm::ivec3 feet = valueOrThrow(generator->spawn()).voxel;
    const Surface surface = valueOrThrow(generator->tile({columnOf(feet)})).surfaces[pillarOf(feet)];
    BOOST_TEST(feet.y > 64);
    BOOST_TEST(generator->biomes()[surface.biome].id == "test:heath");
}

BOOST_AUTO_TEST_CASE(later_packs_and_overlays_cover_earlier_ones)
{
    const auto overlay = [](std::string_view top, double level) {
        return std::pair(std::format("{}/{}", top, levelAt(level).first), levelAt(level).second);
    };
    saveFolder(pack, {levelAt(0.25),
                      overlay("now", 0.5),
                      overlay("old", 0.75),
                      {"pack.mcmeta", R"({"pack": {"pack_format": 48}, "overlays": {"entries": [
                          {"directory": "now", "formats": [57, 70]}, {"directory": "old", "formats": 48}]}})"}});
    const std::filesystem::path zip = saveZip(pack.string() + ".zip", {overlay("Wrapped", 0.125)});
    BOOST_TEST(std::abs(meanGround(*start(recipeWith(pack))) - 128) < 6);
    BOOST_TEST(std::abs(meanGround(*start(recipeWith(pack)), 8) - 128) < 6);
    BOOST_TEST(std::abs(meanGround(*start(recipeWith(pack.string() + '\n' + zip.string()))) - 80) < 6);
    BOOST_TEST(std::abs(meanGround(*start(recipeWith(zip.string() + '\n' + pack.string()))) - 128) < 6);
}

BOOST_AUTO_TEST_CASE(tags_add_up_unless_one_replaces_the_others)
{
    const auto stoneLeft = [&](std::string_view tag) {
        const auto generator = valueOrThrow(tryPack({{"data/minecraft/tags/block/carvable.json", std::string(tag)}}));
        return countIn(*generator, {{0, -64, 0}, {95, 60, 95}}).blocks["minecraft:stone"];
    };
    const std::int64_t usual = stoneLeft(R"({"values": []})");
    BOOST_TEST(stoneLeft(R"({"values": ["tuff"]})") == usual);
    BOOST_TEST(stoneLeft(R"({"replace": true, "values": ["tuff"]})") > usual + 1000);
}

BOOST_AUTO_TEST_CASE(a_file_as_people_save_it_gives_the_same_land_and_digest)
{
    const auto clean = valueOrThrow(tryPack({{densityFile("height"), R"({"type": "constant", "argument": 0.25})"}}));
    for (const std::string text :
         {"\xef\xbb\xbf{\r\n  // Höhe\r\n  \"type\": \"constant\",\r\n  \"argument\": 0.25,\r\n}\r\n",
          R"({"type":"constant"/* flat */,"argument":2.5e-1})"}) {
        const auto messy = valueOrThrow(
            tryPack({{"Data/Test/worldgen/density_function/Height.JSON", text}, {"data/test/.hidden/x.json", "{"}}));
        BOOST_TEST(messy->inputsDigest() == clean->inputsDigest());
        BOOST_TEST(digestOfLand(*messy) == digestOfLand(*clean));
    }
    BOOST_TEST(valueOrThrow(tryPack({levelAt(0.26)}))->inputsDigest() != clean->inputsDigest());
}

BOOST_AUTO_TEST_CASE(the_order_of_two_packs_that_replace_one_tag_changes_the_digest)
{
    const auto packWith = [&](const std::string& name) {
        return saveFolder(root / name, {{"data/minecraft/tags/block/soil.json",
                                         std::format(R"({{"replace": true, "values": ["{}"]}})", name)}});
    };
    const auto digestWith = [](const std::vector<std::filesystem::path>& packs) {
        worldgen::GameData data(classicGame, packs, {});
        BOOST_TEST(data.tag("block", "minecraft:soil")->size() == 1U);
        return data.digest();
    };
    BOOST_TEST(digestWith({packWith("sand"), packWith("clay")}) != digestWith({packWith("clay"), packWith("sand")}));
}

BOOST_AUTO_TEST_CASE(saving_or_adding_a_file_outdates_the_land)
{
    const auto generator = valueOrThrow(tryPack({levelAt(0.25)}));
    BOOST_TEST(!generator->isOutdated());
    save(pack / "data/other/worldgen/noise/new.json", "{}");
    BOOST_TEST(generator->isOutdated());
}

BOOST_AUTO_TEST_CASE(a_mistake_names_its_file_line_and_place)
{
    const std::string spline = densityFile("height");
    const std::string settings = "data/test/worldgen/noise_settings/hills.json";
    const std::vector<std::pair<std::pair<std::string, std::string>, std::string>> mistakes{
        {changedFile(spline, R"("location": 0.4)", R"("location": -0.4)"),
         "height.json:8: argument.argument.spline.points[2].value.points[1].location: a spline's locations must rise, "
         "but -0.4 follows -0.3"},
        {changedFile(spline, R"("value": 0, )", ""),
         R"(height.json:5: argument.argument.spline.points[1]: "value" is missing)"},
        {changedFile(spline, "0.05}", "0.05"), "height.json:5: its JSON is broken"},
        {changedFile(spline, "test:warmth", "test:wramth"),
         R"(no pack has the density function "test:wramth"; did you mean "test:warmth"?)"},
        {changedFile(spline, "test:warmth", "warmth"), R"(did you mean "test:warmth"?)"},
        {changedFile(spline, "cache_2d", "cache2d"),
         R"(height.json:1: argument.type: the density function type "cache2d" is unknown; did you mean "cache_2d"?)"},
        {changedFile(spline, "cache_2d", "lithostitched:sin"), R"("lithostitched:sin" needs the mod "lithostitched")"},
        {changedFile(spline, "test:warmth", "test:depth"), "refers to itself in a cycle: test:height > test:depth"},
        {changedFile(settings, "moss_block", "mos_block"),
         R"(there is no block "mos_block"; did you mean "moss_block"?)"},
        {changedFile(settings, R"("type": "water")", R"("type": "terrablender:region")"),
         R"(needs the mod "terrablender")"},
        {changedFile(settings, R"("height": 256)", R"("height": 250)"), "noise.height: it must be a multiple of 16"},
        {{"data/minecraft/tags/block/soil.json", R"({"values": ["#carvable"]})"}, "refers to itself in a cycle"},
        {{"data/test/worldgen/noise/fine.json", R"({"firstOctave": "-6", "amplitudes": [1]})"},
         "fine.json:1: firstOctave: it must be a number"},
        {{"data/test/worldgen/biome/sea.json", R"({"temperature": 1, "carvers": ["test:caves"]})"},
         R"(no pack has the configured carver "test:caves")"},
    };
    for (const auto& [file, message] : mistakes) {
        const auto generator = tryPack({file});
        BOOST_TEST(failsWith(generator, message));
        BOOST_TEST(failsWith(generator, ".json:"));
    }
    BOOST_TEST(failsWith(tryPack({{spline, "[]"}}), (pack / spline).string() + ":1: a density function must be"));
    BOOST_TEST(failsWith(tryPack({levelAt(0)}, "test:moon"),
                         R"(no dimension "test:moon"; the game and its packs have minecraft:overworld)"));
    BOOST_TEST(failsWith(tryPack({{"notes.txt", ""}}), "it is no data pack"));
}

BOOST_AUTO_TEST_CASE(a_mods_function_that_is_not_used_is_only_a_warning)
{
    const auto generator = valueOrThrow(tryPack({{densityFile("spare"), R"({"type": "moredfs:sine"})"}}));
    BOOST_TEST(mentions(joined(generator->declarations().warnings), R"(needs the mod "moredfs")"));
    BOOST_TEST(digestOfLand(*generator) == digestOfLand(*start(recipeWith())));
}

BOOST_AUTO_TEST_CASE(what_the_game_would_pass_over_or_refuse_gets_a_warning)
{
    const auto biome = [](const char* features) {
        return std::format(R"({{"temperature": 1, "features": [[{}]]}})", features);
    };
    const std::string nothing = R"({"feature": {"type": "no_op", "config": {}}, "placement": []})";
    const std::vector<std::pair<FileSet, std::string>> cases{
        {{{"data/test/worldgen/density_functions/height.json", "0"}},
         "height.json is not used: the game's folder is called density_function"},
        {{{"data/test/density_function/height.json", "0"}}, "its folder belongs in test/worldgen"},
        {{{densityFile("height") + ".txt", "0"}}, "its name must end in .json"},
        {{{"data/test/worldgen/placed_feature/draft.json", "{"}}, "draft.json:1: its JSON is broken"},
        {{{"data/test/worldgen/placed_feature/a.json", nothing},
          {"data/test/worldgen/placed_feature/b.json", nothing},
          {"data/test/worldgen/biome/sea.json", biome(R"("test:a", "test:b")")},
          {"data/test/worldgen/biome/heath.json", biome(R"("test:b", "test:a")")}},
         "Feature order cycle"}};
    for (const auto& [files, warning] : cases)
        BOOST_TEST(mentions(joined(valueOrThrow(tryPack(files))->declarations().warnings), warning));
    BOOST_TEST(
        valueOrThrow(tryPack({levelAt(0), {"data/test/structure/hut.nbt", "x"}}))->declarations().warnings.empty());
}

BOOST_AUTO_TEST_CASE(what_features_stand_on_the_ground_is_not_ground)
{
    const std::string spires =
        R"({"temperature": 1, "features": [[{"placement": [{"type": "count", "count": 20}, {"type": "in_square"},
        {"type": "heightmap", "heightmap": "OCEAN_FLOOR"}], "feature": {"type": "block_column", "config": {"direction": "up", "prioritize_tip": false,
        "allowed_placement": {"type": "true"}, "layers": [{"height": 9, "provider": {"type": "simple_state_provider", "state": "bricks"}}]}}}]]})";

    FileSet files{levelAt(0.25)};
    for (const char* name : {"sea", "heath", "dunes"})
        files[std::format("data/test/worldgen/biome/{}.json", name)] = spires;
    const Tile tile = valueOrThrow(valueOrThrow(tryPack(files))->tile({{2, 2}}));
    int feet = 0;
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        const int ground = present(tile.surfaces[pillar].ground);
        BOOST_TEST(tile.at({pillar % 32, ground, pillar / 32}).name() != "minecraft:bricks");
        feet += int{tile.at({pillar % 32, ground + 1, pillar / 32}) == block("bricks")};
    }
    BOOST_TEST(feet > 50);
}

BOOST_AUTO_TEST_CASE(absurd_nesting_is_refused_and_deep_sharing_is_not)
{
    const auto chain = [](int length, std::string_view form) {
        FileSet files{{densityFile("height"), R"("test:link0")"},
                      {densityFile(std::format("link{}", length)), R"("test:warmth")"}};
        for (int link = 0; link < length; ++link) {
            const int next = link + 1;
            files[densityFile(std::format("link{}", link))] = std::vformat(form, std::make_format_args(next, link));
        }
        return files;
    };
    constexpr std::string_view doubling =
        R"({{"type": "max", "argument1": "test:link{0}", "argument2": {{"type": "mul", "argument1": 0.5, "argument2": "test:link{0}"}}}})";
    BOOST_TEST(meanGround(*valueOrThrow(tryPack(chain(100, doubling)))) > 0); // Unshared, it has 2^100 parts.
    BOOST_TEST(failsWith(tryPack(chain(1000, doubling)), "nests deeper than the limit of 512"));
    BOOST_TEST(failsWith(tryPack({{densityFile("height"), std::string(100'000, '[')}}), "nests too deep"));
    BOOST_TEST(failsWith(
        tryPack(chain(
            3,
            R"({{"type": "find_top_surface", "density": "test:link{0}", "upper_bound": 99, "lower_bound": {1}, "cell_height": 1}})")),
        "find_top_surface lie inside each other"));
}

BOOST_AUTO_TEST_CASE(a_pack_can_have_dimensions_of_its_own)
{
    const FileSet files{{"data/test/dimension_type/low.json", R"({"min_y": 0, "height": 64})"},
                        {"data/test/dimension/table.json",
                         R"({"type": "test:low", "generator": {"type": "flat", "settings": {"biome": "test:dunes",
            "layers": [{"block": "bedrock", "height": 1}, {"block": "clay", "height": 5}, {"block": "water", "height": 2}]}}})"},
                        {"data/test/dimension/board.json",
                         R"({"type": "test:low", "generator": {"type": "noise", "settings": "test:hills",
            "biome_source": {"type": "checkerboard", "scale": 0, "biomes": ["test:sea", "test:dunes"]}}})"}};
    const Box box{{-32, 0, -32}, {31, 63, 31}};
    const auto table = valueOrThrow(tryPack(files, "test:table"));
    BOOST_TEST((table->recipe().height == HeightRange{0, 63}));
    BOOST_TEST(std::format("{}", countIn(*table, box).blocks) ==
               R"({"minecraft:bedrock": 4096, "minecraft:clay": 20480, "minecraft:water[level=0]": 8192})");
    const Surface far = valueOrThrow(table->tile({{3, 3}, 16, true})).surfaces[9];
    BOOST_TEST((far.ground == 5 && far.water == 7));

    BlockCount board = countIn(*valueOrThrow(tryPack(files, "Board")), box);
    BOOST_TEST(board.biomes["test:sea"] == 32 * 4096);
    BOOST_TEST(board.biomes["test:dunes"] == 32 * 4096);
}

BOOST_AUTO_TEST_CASE(functions_noises_and_climates_are_fields_and_show_in_the_profile)
{
    const auto generator = valueOrThrow(tryPack(
        {{densityFile("tenth"), R"({"type": "mul", "argument1": 0.1, "argument2": "test:depth"})"}, levelAt(0.25)}));
    const auto valuesOf = [&](std::string_view name, int step) {
        const auto& fields = generator->declarations().fields;
        const auto found = std::ranges::find(fields, name, &NamedField::name);
        BOOST_TEST_REQUIRE((found != fields.end()), name);
        return valueOrThrow(generator->tile(
            {.position = {1, 1}, .step = step, .field = static_cast<std::uint32_t>(found - fields.begin() + 1)}));
    };
    for (const int step : {1, 8}) {
        const Tile tile = valuesOf("test:tenth", step);
        for (const int pillar : {0, 77, 1023})
            BOOST_TEST(tile.fieldValues[pillar] == 0.1 * (0.25 + (64 - present(tile.surfaces[pillar].ground)) / 128.0),
                       boost::test_tools::tolerance(1e-4));
        BOOST_TEST(valuesOf("temperature", step).fieldValues == valuesOf("noise/test:warmth", step).fieldValues);
    }
    const std::map times(std::from_range,
                         valueOrThrow(generator->tile({.position = {9, 9}, .isProfiled = true})).times);
    for (const char* name : {"test:slope", "noise/test:fine", "surface rules", "carvers", "aquifers"})
        BOOST_TEST(times.contains(name), name);
}

BOOST_AUTO_TEST_CASE(brushes_move_the_ground_and_the_rules_cover_it_again)
{
    use(recipeWith(saveFolder(pack, {levelAt(0.25)})));
    const Box deep{{-32, -64, -32}, {31, 20, 31}};
    const std::uint64_t caves = countIn(*land(), deep).digest;
    draw(dab(biomeBrush, {0, 0}, 600, 0, "test:heath"));
    for (const int level : {150, 50}) {
        draw(dab(flattenBrush, {0, 0}, 600, level));
        const auto generator = land();
        for (const int step : {1, 4}) {
            const Tile tile = valueOrThrow(generator->tile({{0, 0}, step, step > 1}));
            for (int pillar = 0; pillar < chunkArea; pillar += 37) {
                BOOST_TEST(present(tile.surfaces[pillar].ground) == level);
                BOOST_TEST(tile.at({pillar % 32, level, pillar / 32}).name() ==
                           (level > 63 ? "minecraft:grass_block" : "minecraft:dirt"));
                BOOST_TEST(tile.surfaces[pillar].water.value_or(0) == (level > 63 ? 0 : 63));
            }
        }
        BOOST_TEST(countIn(*generator, deep).digest == caves);
    }
}

BOOST_AUTO_TEST_SUITE_END()
