#include "support/checks.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"

#include <QProcess>
#include <boost/json.hpp>

#include <fstream>
#include <thread>

using namespace terrane;
using namespace terrane::testing;

namespace {

namespace fs = std::filesystem;

struct BakeFixture : Scratch {
    fs::path cache = folder / "lod_cache";
    Words bake{"bake", folder, "--radius", "1500"};

    BakeFixture() { runJson({"new", folder, "--seed", "5"}); }

    std::vector<fs::path> records() const
    {
        std::vector<fs::path> found;
        for (const fs::path& path : fs::recursive_directory_iterator(cache))
            if (path.extension() == ".dat")
                found.push_back(path);
        return found;
    }

    std::pair<QImage, boost::json::value> render(const Words& more = {}) const
    {
        Words arguments{"render", folder, "-o", root / "view.png", "--size", "320x180"};
        arguments.append_range(more);
        const auto report = runJson(arguments);
        return {QImage((root / "view.png").string().c_str()), report.at("lod")};
    }
};

std::int64_t number(const boost::json::value& report, std::string_view key)
{
    return report.at(key).as_int64();
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(far_commands_suite, BakeFixture)

BOOST_AUTO_TEST_CASE(a_warm_bake_calls_no_generator_and_has_the_same_digest_on_either_backend)
{
    const auto first = runJson(bake);
    BOOST_TEST(first.at("generated") == first.at("regions"));
    for (const char* backend : {"sqlite", "files"}) {
        runJson({"set", folder, "--cache", backend});
        BOOST_TEST(runJson(bake).at("digest") == first.at("digest"));
        Words traced = bake;
        traced.append_range(Words{"--trace", root / "trace.json"});
        const auto warm = runJson(traced);
        std::ifstream trace(root / "trace.json");
        BOOST_TEST(!std::string(std::istreambuf_iterator<char>(trace), {}).contains("generate"));
        BOOST_TEST((warm.at("cache_hits") == first.at("regions") && warm.at("generated") == 0 &&
                    warm.at("digest") == first.at("digest")));
        const auto stats = runJson({"cache", folder, "stats"});
        BOOST_TEST((stats.at("backend") == backend && stats.at("entries") == first.at("regions")));
        BOOST_TEST(number(stats, "bytes") < 3 * number(stats, "cells"));
    }
    BOOST_TEST(render({"--distance", "1500"}).second.at("generated") == 0);
    BOOST_TEST(runJson({"info", folder}).at("undo_steps") == 0);

    runJson({"set", folder, "--set", "trees=2"});
    BOOST_TEST(runJson(bake).at("cache_hits") == 0);
    runJson({"undo", folder});
    BOOST_TEST(runJson(bake).at("generated") == 0);
    BOOST_TEST(runJson({"cache", folder, "clear"}).at("entries") == 0);
    BOOST_TEST(records().empty());
}

BOOST_AUTO_TEST_CASE(shards_from_other_machines_merge_by_copying)
{
    std::uint64_t sum = 0;
    for (const std::string shard : {"1", "2", "3"}) {
        const fs::path copy = root / shard;
        fs::create_directory(copy);
        fs::copy_file(folder / "world.sqlite", copy / "world.sqlite");
        sum += std::stoull(
            runJson({"bake", copy, "--radius", "1500", "--shard", shard + "/3"}).at("digest").as_string().c_str(),
            nullptr, 16);
        fs::copy(copy / "lod_cache", cache, fs::copy_options::recursive);
    }
    const auto merged = runJson(bake);
    BOOST_TEST(merged.at("generated") == 0);
    BOOST_TEST(merged.at("digest").as_string() == std::format("{:016x}", sum));
    checkRefusal(run({"bake", folder, "--radius", "9", "--shard", "0/3"}), 2, "from 1 to 3");
}

BOOST_AUTO_TEST_CASE(processes_share_a_cache_and_killing_them_leaves_it_intact)
{
    const auto expected = runJson(bake);
    for (const char* backend : {"files", "sqlite"}) {
        runJson({"set", folder, "--cache", backend});
        runJson({"cache", folder, "clear"});
        for (int round = 1; round <= 8; ++round) {
            std::array<QProcess, 2> bakers;
            for (QProcess& baker : bakers)
                startProgram(baker, terranePath(), bake);
            std::this_thread::sleep_for(std::chrono::duration<double>(expected.at("seconds").as_double() * round / 12));
            bakers[0].kill();
            if (round < 8)
                bakers[1].kill();
            finish(bakers[0]);
            const Outcome survivor = finish(bakers[1]);
            BOOST_TEST((round < 8 || survivor.status == 0), survivor.errors);
            BOOST_TEST(runJson({"cache", folder, "verify"}).at("corrupt") == 0);
        }
        const auto resumed = runJson(bake);
        BOOST_TEST((resumed.at("generated") == 0 && resumed.at("digest") == expected.at("digest")));
    }
}

BOOST_AUTO_TEST_CASE(a_bake_that_cannot_be_stored_fails)
{
    runJson({"set", folder, "--cache-limit", "1"});
    checkRefusal(run(bake), 1, "do not fit in the cache's 1 MiB");
    BOOST_TEST(number(runJson({"cache", folder, "stats"}), "bytes") <= 1 << 20);
    runJson({"set", folder, "--cache", "none"});
    checkRefusal(run(bake), 1, "has no cache");
    checkRefusal(run({"set", folder, "--cache", "redis"}), 1, "choose files, sqlite or none");

    runJson({"set", folder, "--cache", "files", "--cache-limit", "99"});
    fs::remove_all(cache);
    std::ofstream(cache) << "in the way";
    checkRefusal(run(bake), 1, "cannot be cached in");
    checkRefusal(run({"render", folder, "-o", root / "view.png", "--size", "64x36"}), 0,
                 "warning: the far view cannot be cached");
}

BOOST_AUTO_TEST_CASE(the_view_is_the_same_cold_warm_damaged_and_uncached)
{
    const auto [cold, coldReport] = render();
    BOOST_TEST(coldReport.at("generated") == coldReport.at("regions"));
    const auto [warm, warmReport] = render();
    BOOST_TEST(warmReport.at("generated") == 0);
    BOOST_TEST((warm == cold));

    const std::vector<fs::path> files = records();
    fs::resize_file(files[0], 0);
    fs::resize_file(files[1], fs::file_size(files[1]) - 1);
    std::fstream(files[2], std::ios::in | std::ios::out).seekp(100) << "flip";
    fs::remove(files[3]);
    fs::copy_file(files[5], files[4], fs::copy_options::overwrite_existing);
    const auto [repaired, repairedReport] = render();
    BOOST_TEST(repairedReport.at("generated") == 5);
    BOOST_TEST((repaired == cold));

    fs::resize_file(files[0], 7);
    BOOST_TEST(runJson({"cache", folder, "verify"}).at("corrupt") == 1);
    BOOST_TEST(!fs::exists(files[0]));
    runJson({"set", folder, "--cache", "none"});
    BOOST_TEST((render().first == cold));
}

BOOST_AUTO_TEST_CASE(an_edit_5_km_away_shows_in_the_view_and_on_the_map_whatever_the_cache_holds)
{
    const Words view{"--camera", "0,330,0", "--look", "90,0", "--fov", "20", "--background", "#000000"};
    const auto countRed = [](const QImage& image) {
        int count = 0;
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x)
                count += static_cast<int>(qRed(image.pixel(x, y)) > 100 && qGreen(image.pixel(x, y)) < 10);
        return count;
    };
    BOOST_TEST(countRed(render(view).first) == 0);
    runJson({"edit", folder, "fill", "--box", "5000,0,-300,5060,319,-240", "--block", "#ff0000"});
    const auto [edited, report] = render(view);
    BOOST_TEST(countRed(edited) > 20);
    BOOST_TEST(report.at("generated") == 0);
    fs::remove_all(cache);
    BOOST_TEST((render(view).first == edited));

    BOOST_TEST(run({"map", folder, "-o", root / "map.png", "--center", "4500,0", "--radius", "1000", "--size", "200"},
                   {"DISPLAY"})
                   .status == 0);
    const QImage map((root / "map.png").string().c_str());
    BOOST_TEST(countRed(map.copy(150, 70, 7, 7)) > 20);
    BOOST_TEST(countRed(map.copy(0, 100, 200, 100)) == 0);
}

BOOST_AUTO_TEST_SUITE_END()
