// Tests that a world survives power cuts, full or unsuitable disks, flipped bits, and a kill during its migration.

#include "base/text.hpp"
#include "edit/anchors.hpp"
#include "formats/bytes.hpp"
#include "session/session.hpp"
#include "support/faulty_disk.hpp"
#include "support/files.hpp"
#include "support/shaped_world.hpp"
#include "world/check.hpp"
#include "world/chunk_codec.hpp"
#include "world/recover.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

namespace fs = std::filesystem;

/// Describes everything that a reader sees in a world, without the ids that a copy would change.
std::string contentOf(const fs::path& folder)
{
    const auto reader = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
    const WorldState state = valueOrThrow(reader->state());
    const auto land = withCurrentLandscape(*Generator::placeholder(state.recipe), *reader);
    std::string content = toDocument(state.recipe) + toDocument(state.layers);
    for (const Landscape::Layer& layer : land->landscape().layers())
        for (const Landscape::Item& item : layer.features)
            content += toDocument(*item.feature);
    for (const Piece& piece : land->landscape().pieces()->all())
        content += toDocument(piece);
    for (int at = 0; at < 36; ++at) {
        const ColumnEdits edits = valueOrThrow(reader->editsIn({at % 6 - 3, at / 6 - 3}, *land));
        for (const ChunkEdit& edit : edits.edits) {
            const std::vector<std::byte> bytes = encodePatch(*edits.patches.at(edit));
            content += std::format(" {},{}:{}", at, edit.chunkY,
                                   digestOf({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
        }
    }
    return content;
}

struct DurabilityFixture : ShapedWorld {
    fs::path file = folder / Store::fileName;

    void build()
    {
        fill({{-3, 64, -3}, {3, 66, 3}}, "bricks");
        valueOrThrow(anchorBox({world(), *land()}, {{0, 64, 0}, {3, 66, 3}}, {}));
        draw(dab(raiseBrush, {0, 0}, 20, 5));
        draw(dab(raiseBrush, {9, 0}, 20, 7));
        valueOrThrow(addLayer(world(), "Top"));
        fill({{30, 90, 0}, {40, 99, 0}}, "glass");
        fill({{30, 90, 0}, {35, 99, 0}}, "sand");
    }

    void useFrozenWorld()
    {
        opened.reset();
        fs::copy_file(SOURCE_FOLDER "/tests/frozen/v1/world/world.sqlite", file, fs::copy_options::overwrite_existing);
    }

    /// Flips one bit at a time, in every `stride`th byte of a single-page table's rows, and calls `visit` each time.
    void forEachFlipIn(const std::string& table, std::size_t stride, const std::function<void()>& visit)
    {
        constexpr std::size_t pageSize = 4096;
        opened.reset();
        const std::size_t page =
            pageSize * (present(database().integer("SELECT rootpage FROM sqlite_schema WHERE name = ?", table)) - 1);
        const std::string whole = contentsOf(file);
        const std::size_t firstRow = load<std::uint16_t>(&whole[page + 5]);
        for (std::size_t at = page + firstRow; at < page + pageSize; at += stride) {
            std::string flipped = whole;
            flipped[at] = static_cast<char>(flipped[at] ^ 1 << rng.between(0, 7) % rng.between(1, 8));
            save(file, flipped);
            BOOST_TEST_INFO_SCOPE("byte " << at - page << " of " << table);
            visit();
        }
        save(file, whole);
    }

    Result<Recovery> recoverToNewFolder() const
    {
        fs::remove_all(root / "recovered");
        return recoverWorld(folder, root / "recovered", "void");
    }

    SeededRandom rng{3};
};

/// Keeps what a power cut would leave of a world: each file as it was when it was last synced.
struct PowerCut : FaultyDisk {
    explicit PowerCut(const fs::path& folder)
    {
        synced[folder / Store::fileName] = contentsOf(folder / Store::fileName);
        afterSync = [this](const std::string& path) {
            const std::scoped_lock lock(mutex);
            synced[path] = contentsOf(path);
        };
    }

    int stepsLeftIn(const fs::path& copyFolder)
    {
        fs::remove_all(copyFolder);
        {
            const std::scoped_lock lock(mutex);
            for (const auto& [path, bytes] : synced)
                save(copyFolder / path.filename(), bytes);
        }
        return valueOrThrow(valueOrThrow(WorldReader::open(copyFolder, WorldReader::View::Snapshot))->state())
            .history.undoSteps;
    }

    std::recursive_mutex mutex;
    std::map<fs::path, std::string> synced;
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(durability_suite, DurabilityFixture)

BOOST_AUTO_TEST_CASE(a_pause_or_closing_syncs_an_action_while_a_reader_holds_a_snapshot)
{
    opened.reset();
    PowerCut cut(folder);
    const auto snapshot = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
    auto session = valueOrThrow(Session::start(valueOrThrow(World::open(folder)), shippedPlugins().plugins(),
                                               Executor(1), {[] {}, [](const Error&) {}}));
    session->apply(fillShape("Fill", Shape::box(area), Mix(block("sand"))), {});
    BOOST_TEST(eventually([&] { return cut.stepsLeftIn(root / "wreck") == 1; }));
    session.reset();

    fill(area, "glass");
    BOOST_TEST(cut.stepsLeftIn(root / "wreck") == 1);
    opened.reset();
    BOOST_TEST(cut.stepsLeftIn(root / "wreck") == 2);
}

BOOST_AUTO_TEST_CASE(a_folder_that_cannot_hold_a_log_is_refused_for_writing_and_can_be_read)
{
    fill(area, "sand");
    opened.reset();
    FaultyDisk disk;
    disk.hasSharedMemory = false;
    BOOST_TEST(failsWith(World::create(root / "new", recipeOf("flat")), "cannot hold a write-ahead log"));
    BOOST_TEST(!exists(root / "new"));
    BOOST_TEST(failsWith(World::open(folder), "cannot hold a write-ahead log"));
    BOOST_TEST(stateAt(area.min) == "minecraft:sand");
}

BOOST_AUTO_TEST_CASE(a_full_disk_can_be_read_with_the_log_that_a_crash_left)
{
    fill(area, "sand");
    fs::copy(folder, root / "crashed");
    opened.reset();
    FaultyDisk disk;
    disk.isFull = true;
    for (const fs::path& each : {fs::path(folder), root / "crashed"}) {
        folder = each;
        BOOST_TEST(stateAt(area.min) == "minecraft:sand");
        BOOST_TEST(checkWorld(folder).empty());
    }
}

BOOST_AUTO_TEST_CASE(a_flipped_bit_in_a_row_is_noticed_and_put_right_from_the_history)
{
    build();
    const std::string content = contentOf(folder);
    for (const char* table : {"chunks", "documents", "checksums"}) {
        int noticed = 0;
        forEachFlipIn(table, 1, [&] {
            const Result<std::string> read = attempt([&] { return contentOf(folder); });
            BOOST_TEST((!read || *read == content));
            if (checkWorld(folder).empty()) {
                BOOST_TEST(read.has_value());
                return;
            }
            ++noticed;
            const Recovery recovery = valueOrThrow(recoverToNewFolder());
            BOOST_TEST((contentOf(root / "recovered") == content || !recovery.losses.empty()));
            if (table == std::string_view("chunks"))
                BOOST_TEST(recovery.losses.empty(), joined(recovery.losses));
        });
        BOOST_TEST(noticed > 50);
    }
}

BOOST_AUTO_TEST_CASE(a_flipped_bit_in_the_history_or_a_record_never_gives_other_blocks)
{
    build();
    std::vector<std::string> contents;
    for (int step = 7; step >= 0; --step) {
        valueOrThrow(world().travelTo(step));
        contents.push_back(contentOf(folder));
    }
    valueOrThrow(world().travelTo(7));
    for (const auto& [table, stride] : {std::pair("step_chunks", 2), {"step_documents", 3}, {"blobs", 5}})
        forEachFlipIn(table, stride, [&] {
            std::ignore = attempt([&] {
                World damaged = valueOrThrow(World::open(folder));
                for (const std::string& expected : contents) {
                    BOOST_TEST((contentOf(folder) == expected));
                    valueOrThrow(damaged.undo());
                }
            });
        });
}

BOOST_AUTO_TEST_CASE(a_wrong_row_that_the_history_has_forgotten_is_reported_and_no_edit_covers_it_up)
{
    world().limitHistory({.steps = 1});
    fill({{0, 70, 0}, {0, 70, 0}}, "bricks");
    fill({{40, 70, 0}, {40, 70, 0}}, "glass");
    database().run("UPDATE chunks SET blob = blob + 1 WHERE x = 0");
    BOOST_TEST(failsWith(fillBox(world(), {{0, 200, 0}, {0, 200, 0}}, block("sand")), "edits at 0,0"));
    BOOST_TEST(mentions(joined(valueOrThrow(recoverToNewFolder()).losses), "wrong or missing: 1, such as at 0,0"));
}

BOOST_AUTO_TEST_CASE(a_flipped_row_in_format_1_is_noticed_and_is_not_migrated)
{
    useFrozenWorld();
    const std::string content = contentOf(folder);
    for (const char* flip : {"blob = blob + 1", "y = y + 2", "x = x + 64"}) {
        useFrozenWorld();
        database().runScript(std::format("UPDATE chunks SET {} WHERE (x, z, y, layer) = (SELECT x, z, y, layer "
                                         "FROM chunks WHERE layer = 1 LIMIT 1)",
                                         flip)
                                 .c_str());
        BOOST_TEST(failsWith(attempt([&] { contentOf(folder); }), "differs from its history"));
        BOOST_TEST(failsWith(World::open(folder), "differs from its history"));
        BOOST_TEST(!checkWorld(folder).empty());
        BOOST_TEST(valueOrThrow(recoverToNewFolder()).chunks == 15);
        BOOST_TEST((contentOf(root / "recovered") == content));
    }
}

BOOST_AUTO_TEST_CASE(format_1_is_read_unchanged_and_a_kill_at_any_write_of_its_migration_loses_nothing)
{
    useFrozenWorld();
    const std::string bytes = contentsOf(file);
    const std::string content = contentOf(folder);
    BOOST_TEST(checkWorld(folder).empty());
    BOOST_TEST(failsWith(addLayer(world(), "Edits"), "already"));
    opened.reset();
    BOOST_TEST((contentsOf(file) == bytes));

    std::vector<std::pair<std::string, std::string>> moments;
    {
        FaultyDisk disk;
        disk.afterWrite = [&](const std::string&) {
            moments.emplace_back(contentsOf(file), contentsOf(file.string() + "-wal"));
        };
        valueOrThrow(world().setLandmarks({}));
        opened.reset();
    }
    std::set<std::int64_t> formats;
    for (const auto& [main, log] : moments) {
        save(file, main);
        save(file.string() + "-wal", log);
        formats.insert(present(database().integer("PRAGMA user_version")));
        BOOST_TEST((contentOf(folder) == content && checkWorld(folder).empty()));
        valueOrThrow(world().undo(22));
        valueOrThrow(world().redo(24));
        valueOrThrow(world().undo(2));
        opened.reset();
        BOOST_TEST((contentOf(folder) == content && checkWorld(folder).empty()));
    }
    BOOST_TEST((formats == std::set<std::int64_t>{1, 2}));
}

BOOST_AUTO_TEST_CASE(showing_a_layer_with_a_damaged_stroke_is_refused_and_the_world_still_opens)
{
    draw(dab(raiseBrush, {0, 0}, 20, 5));
    valueOrThrow(showLayer(world(), "Landscape", false));
    database().run("UPDATE blobs SET data = data || x'00' WHERE data LIKE '%raise/1%'");
    BOOST_TEST(failsWith(showLayer(world(), "Landscape", true), "is damaged"));
    opened.reset();
    BOOST_TEST(groundAt({0, 0}) == 63);
}

BOOST_AUTO_TEST_SUITE_END()
