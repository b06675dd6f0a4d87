#include "luanti/node_map.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <boost/json/serialize.hpp>

using namespace terrane;
using namespace terrane::testing;

// `./dev readers` has Luanti's own server check the nodes and their light.

namespace {

struct LuantiExports : Scratch {
    const std::filesystem::path target = root / "my world";

    LuantiExports() { runJson({"new", folder, "--seed", "1"}); }

    Words exporting(const std::filesystem::path& to, const Words& options = {},
                    const std::string& box = "-20,50,500,530,90,520") const
    {
        Words words{"export", folder, to, "--format", "luanti", "--box", box};
        words.append_range(options);
        return words;
    }

    static std::string nodeFor(std::string_view rules, std::string_view state)
    {
        const NodeMap nodes(NodeRules::parse(rules), {});
        const MappedNode& node = nodes.of(block(state));
        return std::format("{} {} {} {}", node.name, node.param2,
                           NodeLight::passageNames[std::to_underlying(node.light.passage)], node.light.glow);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(luanti_export_suite, LuantiExports)

BOOST_AUTO_TEST_CASE(shards_in_any_order_give_the_files_of_one_export)
{
    runJson(exporting(target));
    const std::filesystem::path sharded = root / "sharded/my world";
    create_directories(sharded.parent_path());
    for (const Words& options : {Words{}, {"--force"}})
        for (const char* shard : {"3/4", "1/4", "4/4", "2/4"}) {
            BOOST_TEST(exists(sharded / "world.mt") == !options.empty());
            Words words = exporting(sharded, options);
            words.append_range(Words{"--shard", shard, "--threads", std::string(shard, 1)});
            runJson(words);
        }
    BOOST_TEST((filesIn(sharded) == filesIn(target)));
    // The box touches 36 x 3 x 2 map blocks.
    BOOST_TEST(
        present(Database(target / "map.sqlite", Database::Access::Read).integer("SELECT count(*) FROM blocks")) == 216);
}

BOOST_AUTO_TEST_CASE(replacing_a_world_keeps_its_accounts_and_mods_and_spares_any_other_folder)
{
    runJson(exporting(target));
    for (const char* file : {"auth.sqlite", "players.sqlite", "worldmods/mine/init.lua"})
        save(target / file, "old");
    save(target / "world.mt", "gameid = devtest\r\nload_mod_mobs = true\r\ncreative_mode = false\r\nworld_name = "
                              "Old\r\nbackend = leveldb\r\n");
    checkRefusal(run(exporting(target)), 1, "--force");
    {
        const std::ifstream server(target / "map.sqlite");
        checkRefusal(run(exporting(target, {"--force"})), 1, "Luanti has it open");
    }
    BOOST_TEST(
        mentions(serialize(runJson(exporting(target, {"--force", "--name", "Мой мир"}))), "was for the game devtest"));
    BOOST_TEST(!contentsOf(target / "world.mt").contains("leveldb"));
    BOOST_TEST(contentsOf(target / "auth.sqlite") + contentsOf(target / "worldmods/mine/init.lua") == "oldold");
    BOOST_TEST(!exists(target / "players.sqlite"));
    for (const char* line : {"load_mod_mobs = true\n", "creative_mode = false\n", "world_name = Мой мир\n"})
        BOOST_TEST(mentions(contentsOf(target / "world.mt"), line));

    const auto before = filesIn(target);
    checkRefusal(run({"export", folder, target, "--format", "minecraft", "--box", "0,0,0,9,9,9", "--force"}), 1,
                 "no Minecraft save");
    BOOST_TEST((filesIn(target) == before));
    save(root / "papers/thesis.txt", "mine");
    checkRefusal(run(exporting(root / "papers", {"--force"})), 1, "no Luanti save");
}

BOOST_AUTO_TEST_CASE(what_luanti_cannot_hold_is_refused)
{
    checkRefusal(run(exporting(target, {}, "30900,60,0,31000,70,5")), 1, "-30912 to 30911");
    checkRefusal(run(exporting(target, {"--outside", "ocean"})), 1, "only void");
    checkRefusal(run(exporting(target, {"--game-mode", "spectator"})), 1, "survival and creative");
    checkRefusal(run(exporting(target, {"--name", "a\nbackend = dummy"})), 1, "cannot store the name");
    save(root / "rules.txt", "stone = default:stone\nstoen = default:dirt\n");
    checkRefusal(run(exporting(target, {"--nodes", root / "rules.txt"})), 1, "rules.txt, line 2");
    BOOST_TEST(!exists(target));
    save(root / "rules.txt", "game = other");
    const std::string unmapped =
        serialize(runJson(exporting(root / "other", {"--nodes", root / "rules.txt"}, "0,-64,0,99,99,99")));
    for (const char* node : {"default:dirt,", "default:stone_with_coal", "default:stone_with_iron"})
        BOOST_TEST(mentions(unmapped, node));
    BOOST_TEST(serialize(runJson(exporting(target, {"--clip"}, "30900,60,0,31000,70,5")).at("box")) ==
               "[30900,60,0,30911,70,5]");
}

BOOST_AUTO_TEST_CASE(rules_choose_nodes_by_block_then_by_usual_node_and_keep_their_facing)
{
    constexpr std::string_view rules = "\xef\xbb\xbf* = my:filler # The rest.\r\n"
                                       "Game = mine\r\n\r\n"
                                       "default:stone = my:rock\r\n"
                                       "Deepslate\t=\tmy:slate\r\n"
                                       "*_log[axis=y] = my:post\r\n"
                                       "*_log\u00a0=\u00a0my:beam\u00a0facedir\r\n"
                                       "stairs:stair_wood = my:stair_oak\r\n"
                                       "wall_torch = my:lamp wallmounted Dim glow=9\r\n"
                                       "color:#ff9900 = my:paint param2=77\r\n";
    for (const auto& [state, node] : {std::pair("granite", "my:rock 0 opaque 0"),
                                      {"glass", "my:filler 0 opaque 0"},
                                      {"poppy", "air 0 clear 0"},
                                      {"water", "mapgen_water_source 0 dim 0"},
                                      {"deepslate", "my:slate 0 opaque 0"},
                                      {"birch_log", "my:post 0 opaque 0"},
                                      {"birch_log[axis=x]", "my:beam 12 opaque 0"},
                                      {"oak_stairs[facing=east,half=top]", "my:stair_oak 23 dim 0"},
                                      {"wall_torch[facing=west]", "my:lamp 2 dim 9"},
                                      {"#FF9900", "my:paint 77 opaque 0"},
                                      {"sand", "my:filler 0 opaque 0"},
                                      {"cave_air", "air 0 clear 0"}})
        BOOST_TEST(nodeFor(rules, state) == node);
    BOOST_TEST(NodeRules::parse(rules).game == "mine");
    BOOST_TEST(nodeFor("", "water[level=2]") == "default:water_flowing 6 dim 0");
    BOOST_TEST(nodeFor("", "seagrass") == "default:water_source 0 dim 0");
    BOOST_TEST(nodeFor("", "deepslate_gold_ore") == "default:stone_with_gold 0 opaque 0");
    for (const auto& [line, cause] : {std::pair("stone", "written like"),
                                      {"stone =", "node's name"},
                                      {"stone = Stone", "node's name"},
                                      {"stone = a:b glow=15", "0 to 14"},
                                      {"stone = a:b shiny", "none of"},
                                      {"*a* = a:b", "only one *"},
                                      {"game = a b", "its folder"}}) {
        const std::string_view text = line; // A captured structured binding misleads clang-tidy.
        BOOST_TEST(failsWith(attempt([&] { NodeRules::parse(text); }), cause));
    }
}

BOOST_AUTO_TEST_SUITE_END()
