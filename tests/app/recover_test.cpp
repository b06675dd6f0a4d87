#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "world/check.hpp"
#include "world/recover.hpp"

#include <QProcess>
#include <boost/json.hpp>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct RecoveryFixture : Scratch {
    static constexpr std::size_t page = 4096;

    std::filesystem::path file = folder / "world.sqlite", saved = root / "saved world";
    std::string intact;

    RecoveryFixture()
    {
        runJson({"new", folder, "--generator", "flat", "--seed", "3"});
        runJson({"edit", folder, "fill", "--box", "0,64,20,3,66,23", "--block", "bricks"});
        runJson({"layer", folder, "anchor"});
        runJson({"edit", folder, "raise", "--at", "0,20", "--radius", "60", "--by", "20"});
        runJson({"layer", folder, "add", "Road"});
        runJson({"edit", folder, "fill", "--box", "-16000,70,0,15999,70,0", "--block", "gravel"});
        runJson({"edit", folder, "fill", "--box", "0,200,0,0,200,0", "--block", "gold_block"});
        runJson({"undo", folder});
        runJson({"set", folder, "--spawn", "5,6"});
        intact = contentsOf(file);
    }

    Result<Recovery> recoverFrom(const std::string& bytes) const
    {
        save(file, bytes);
        std::filesystem::remove_all(saved);
        Result<Recovery> recovery = recoverWorld(folder, saved, "void");
        BOOST_TEST((contentsOf(file) == bytes));
        if (recovery)
            BOOST_TEST(checkWorld(saved) == std::vector<std::string>(), boost::test_tools::per_element());
        return recovery;
    }

    static std::string digestIn(const std::filesystem::path& world)
    {
        return runJson({"count", world, "--box", "-40,60,-5,40,210,40"}).at("digest").as_string().c_str();
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(recover_suite, RecoveryFixture)

BOOST_AUTO_TEST_CASE(a_world_with_no_first_page_is_fully_recovered)
{
    const std::string digest = digestIn(folder);
    const auto before = runJson({"info", folder});
    save(file, std::string(page, 'x') + intact.substr(page));
    checkRefusal(run({"info", folder}), 1, "terrane recover");
    const auto report = runJson({"recover", folder, saved.string() + '/'});
    BOOST_TEST(report.at("losses").as_array().empty());
    BOOST_TEST(digestIn(saved) == digest);
    const auto after = runJson({"info", saved});
    for (const char* key : {"generator", "seed", "layers", "spawn"})
        BOOST_TEST(after.at(key) == before.at(key));
    checkRefusal(run({"recover", folder, saved}), 1, "is not empty");
    checkRefusal(run({"recover", folder, folder}), 1, "is not empty");
    checkRefusal(run({"recover", root / "nothing", root / "other"}), 1, "there is no world");
}

BOOST_AUTO_TEST_CASE(losing_any_page_but_that_of_the_records_loses_nothing)
{
    const Recovery all = valueOrThrow(recoverFrom(intact));
    BOOST_TEST(all.chunks == 1001);
    const std::size_t recordsPage = intact.find("\"generator\"") / page;
    for (std::size_t lost = 0; lost < intact.size() / page; ++lost) {
        const auto recovery = recoverFrom(std::string(intact).replace(lost * page, page, page, '\0'));
        if (lost == recordsPage)
            BOOST_TEST(failsWith(recovery, "nothing in"));
        else
            BOOST_TEST((recovery && recovery->chunks == all.chunks && recovery->strokes == 1 && recovery->pieces == 1),
                       "page " << lost);
    }
}

BOOST_AUTO_TEST_CASE(with_no_history_the_rows_around_lost_pages_are_still_found)
{
    Database(file, Database::Access::Write).runScript("DELETE FROM step_chunks");
    intact = contentsOf(file);
    int losses = 0;
    for (std::size_t lost = 2; lost < intact.size() / page; ++lost) {
        const std::int64_t chunks =
            valueOrThrow(recoverFrom(std::string(intact).replace(lost * page, page, page, '\0'))).chunks;
        losses += static_cast<int>(chunks < 1001);
        BOOST_TEST((chunks > 500 || chunks == 0),
                   "page " << lost << " left " << chunks); // Without the root, all is lost.
    }
    BOOST_TEST(losses >= 3);
}

BOOST_AUTO_TEST_CASE(a_damaged_record_falls_back_to_its_earlier_version)
{
    std::string bytes = intact;
    bytes[bytes.find("\"Road\"") + 1] ^= 1;
    const Recovery recovery = valueOrThrow(recoverFrom(bytes));
    BOOST_TEST(recovery.losses == std::vector<std::string>{"Lists of layers taken from an earlier step: 1"},
               boost::test_tools::per_element());
    BOOST_TEST(recovery.chunks == 1001);
    BOOST_TEST(runJson({"info", saved}).at("layers").as_array().back().at("name") == "Recovered 1");
}

BOOST_AUTO_TEST_CASE(a_lost_chunk_is_named_by_its_place)
{
    runJson({"edit", folder, "fill", "--box", "700,70,-90,700,70,-90", "--block", "sand"});
    Database(file, Database::Access::Write).run("UPDATE blobs SET data = x'00' WHERE id = (SELECT max(id) FROM blobs)");
    BOOST_TEST(serialize(runJson({"recover", folder, saved}).at("losses")) ==
               R"(["Chunks lost: 1, such as at 672,-96"])");
}

BOOST_AUTO_TEST_CASE(truncated_and_scrambled_files_give_a_valid_world)
{
    SeededRandom rng(9);
    int recovered = 0;
    for (int trial = 0; trial < 60; ++trial) {
        std::string bytes =
            intact.substr(0, trial % 3 == 0 ? rng.between(0, static_cast<int>(intact.size())) : intact.size());
        for (int flip = 0; flip < 40; ++flip)
            bytes[rng.between(0, static_cast<int>(bytes.size()) - 1)] = static_cast<char>(rng.between(0, 255));
        recovered += static_cast<int>(recoverFrom(bytes).has_value());
    }
    BOOST_TEST(recovered > 50);
}

BOOST_AUTO_TEST_CASE(an_interrupted_recovery_leaves_nothing_hidden_and_can_be_run_again)
{
    runJson({"edit", folder, "fill", "--box", "0,0,0,767,127,767", "--block", "stone,dirt,sand"});
    for (const bool kills : {false, true}) {
        QProcess process;
        if (isWindows)
            startProgram(process, terranePath(), {"recover", folder, saved});
        else // A shell has its background jobs ignore Ctrl+C.
            startProgram(process, "env", {"--default-signal", terranePath(), "recover", folder, saved});
        BOOST_TEST_REQUIRE(eventually([&] { return exists(saved / "world.sqlite.new/damaged"); }));
        if (kills)
            process.kill();
        else
            interrupt(static_cast<int>(process.processId()));
        BOOST_TEST(finish(process).status == -1);
        BOOST_TEST(std::ranges::none_of(valueOrThrow(listFolder(root)), isHidden));
        BOOST_TEST(exists(saved) == kills);
    }
    BOOST_TEST(runJson({"recover", folder, saved}).at("losses").as_array().empty());
    BOOST_TEST(valueOrThrow(listFolder(saved)).size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_newer_world_is_rejected)
{
    Database(file, Database::Access::Write).runScript("PRAGMA user_version = 3");
    BOOST_TEST(failsWith(recoverFrom(contentsOf(file)), "from a newer Terrane"));
}

BOOST_AUTO_TEST_SUITE_END()
