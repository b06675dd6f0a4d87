#include "export/staging.hpp"
#include "formats/bytes.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "system/cache_folder.hpp"
#include "system/file_names.hpp"
#include "system/local_socket.hpp"

#include <future>

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(file_system_suite, Scratch)

BOOST_AUTO_TEST_CASE(a_name_that_windows_forbids_is_changed_and_no_other)
{
    for (const auto& [name, expected] : {std::pair("a:b?.png", "a_b_.png"),
                                         {R"(<"|*\>)", "______"},
                                         {"tab\t", "tab_"},
                                         {"end.", "end_"},
                                         {"end ", "end_"},
                                         {"aux", "_aux"},
                                         {"Con .tar.gz", "_Con .tar.gz"},
                                         {"COM1.png", "_COM1.png"},
                                         {"lpt²", "_lpt²"}}) {
        BOOST_TEST(portableName(name) == expected);
        BOOST_TEST((!isPortableName(name) && isPortableName(expected)), name);
    }
    for (const char* name : {"мир 世界", ".hidden", "console", "com10", "a.aux", " 100% 'a'#"})
        BOOST_TEST(portableName(name) == name);
}

BOOST_AUTO_TEST_CASE(paths_of_both_systems_are_understood)
{
    for (const char* path : {"/home/a/b.png", R"(C:\a\b.png)", "d:/a/b.png", R"(\\server\share\b.png)"})
        BOOST_TEST((isAbsoluteAnywhere(path) && nameInAnyPath(path) == "b.png"), path);
    for (const char* path : {"", "b.png", "C:b.png", "ab:/c", "../a"})
        BOOST_TEST(!isAbsoluteAnywhere(path), path);
    BOOST_TEST(isForeignPath(isWindows ? "/home/a" : R"(C:\a)"));
    BOOST_TEST(!isForeignPath(root.string()));
    if (isWindows)
        BOOST_TEST(portablePath(fullPath(R"(\\server\share\a\..\b\)")) == "//server/share/b");
}

BOOST_AUTO_TEST_CASE(a_folder_with_a_long_path_is_listed_and_removed)
{
    const std::filesystem::path deep = root / "top" / std::string(200, 'a') / std::string(200, 'b');
    save(deep / "世界", "text");
    BOOST_TEST((valueOrThrow(listFolder(deep)) == std::set{deep / "世界"}));
    BOOST_TEST(readWhole(realPath(deep / "世界")) == "text");
    removeAll(root / "top");
    BOOST_TEST(is_empty(root));
}

BOOST_AUTO_TEST_CASE(removing_follows_no_link_and_stops_at_no_read_only_file)
{
    save(root / "precious/file", "text");
    save(root / "top/locked", "text");
    permissions(root / "top/locked", std::filesystem::perms::owner_read);
    makeLink(root / "precious", root / "top/link");
    BOOST_TEST((isLink(root / "top/link") && !isLink(root / "precious")));
    // Wine cannot remove a link to a folder, but that must lose nothing either.
    BOOST_TEST((attempt([&] { removeAll(root / "top"); }).has_value() || isWindows));
    BOOST_TEST(!exists(root / "top/locked"));
    BOOST_TEST(contentsOf(root / "precious/file") == "text");
}

BOOST_AUTO_TEST_CASE(two_saves_within_a_second_have_different_times)
{
    std::set<std::filesystem::file_time_type> times;
    for (int round = 0; round < 4; ++round) {
        save(root / "file", "text");
        times.insert(modifiedAt(root / "file"));
        std::this_thread::sleep_for(std::chrono::milliseconds(40));
    }
    BOOST_TEST(times.size() == 4U);
    BOOST_TEST((abs(*times.begin() - std::filesystem::file_time_type::clock::now()) < std::chrono::minutes(1)));
    BOOST_TEST((modifiedAt(root / "missing") < *times.begin()));
}

BOOST_AUTO_TEST_CASE(a_cache_folder_drops_what_is_old_or_too_much_but_nothing_that_is_being_written)
{
    const auto saveAged = [&](const std::filesystem::path& name, int days) {
        save(folder / name, "12345");
        last_write_time(folder / *name.begin(),
                        std::filesystem::file_time_type::clock::now() - std::chrono::days(days));
    };
    saveAged(isWindows ? "stale" : "stale/file", 31); // MinGW cannot set a folder's time.
    saveAged("older", 3);
    saveAged("newer", 2);
    const CacheFolder cache(folder, 9);
    BOOST_TEST((valueOrThrow(listFolder(folder)) == std::set{folder / "newer"}));

    cache.add("slow", [&](const std::filesystem::path& partial) {
        save(partial, "12345");
        BOOST_TEST(!exists(folder / "slow"));
        const CacheFolder another(folder, 0);
    });
    BOOST_TEST(!attempt([&] {
        cache.add("failed", [](const std::filesystem::path& partial) {
            save(partial, "1");
            throwError(ErrorCode::Io, "the disk is full");
        });
    }));
    BOOST_TEST((valueOrThrow(listFolder(folder)) == std::set{folder / "slow"}));
}

BOOST_AUTO_TEST_CASE(a_save_that_a_killed_export_had_set_aside_is_put_back)
{
    save(root / ".Home.partial/result.old/level.dat", "old");
    save(root / ".Home.partial/result/level.dat", "new");
    std::ignore = Staging(root / "Home", {});
    BOOST_TEST((filesIn(root) == std::map<std::string, std::string>{{"Home/level.dat", "old"}}));

    save(root / ".Home.partial/result.old/level.dat", "older");
    save(root / ".Home.partial/result/level.dat", "new");
    std::ignore = Staging(root / "Home", {});
    const std::map<std::string, std::string> both{{"Home/level.dat", "old"}, {"Home (2)/level.dat", "older"}};
    BOOST_TEST((filesIn(root) == both));

    save(root / ".Home.partial/result.old/level.dat", "replaced, as the user asked");
    std::ignore = Staging(root / "Home", {});
    BOOST_TEST((filesIn(root) == both));
}

BOOST_AUTO_TEST_CASE(a_held_file_is_waited_for_and_then_named, *onlyOnWindows("nothing else holds files"))
{
    const std::filesystem::path file = fullPath(root / "save/region/r.mca");
    const std::vector<std::function<void()>> uses{[&] { readWhole(file); }, [&] { writeFile(file, "new"); },
                                                  [&] { renameFile(root / "other", file); },
                                                  [&] { removeAll(root / "save"); }};
    for (const auto& use : uses) {
        save(file, "old");
        save(root / "other", "new");
        std::shared_ptr<void> held = holdOpen(file);
        BOOST_TEST(failsWith(attempt(use), "r.mca is open in another program"));
        const std::jthread closer([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
            held.reset();
        });
        const Result<> used = attempt(use);
        BOOST_TEST(used.has_value(), used.error_or(Error()).message);
    }
}

BOOST_AUTO_TEST_CASE(a_local_socket_carries_bytes_and_ends_with_its_other_end)
{
    using namespace std::chrono_literals;
    const std::string name = root.filename().string();
    BOOST_TEST(!LocalSocket::connect(name));
    LocalListener listener(name);

    std::optional<LocalSocket> client = LocalSocket::connect(name);
    const LocalSocket server = present(listener.accept({}));
    BOOST_TEST(present(server.receive(10ms)).empty());
    present(client).send("hello");
    BOOST_TEST(present(server.receive(1min)) == "hello");
    client.reset();
    BOOST_TEST(!server.receive(1min));
    const std::jthread waiting([&](const std::stop_token& stop) { std::ignore = listener.accept(stop); });
}

BOOST_AUTO_TEST_CASE(a_name_has_one_listener, *onlyOnLinux("Wine lets a second pipe claim to be the first"))
{
    const std::string name = std::format("terrane-test-{}", ownProcessId());
    const LocalListener listener(name);
    BOOST_TEST(!attempt([&] { std::ignore = LocalListener(name); }));
}

BOOST_AUTO_TEST_SUITE_END()
