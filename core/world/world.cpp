#include "world/world.hpp"

#include "base/profiler.hpp"

#include <algorithm>

namespace terrane {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view unfinishedName = "world.sqlite.new";

FolderLock lockForWriting(const fs::path& folder)
{
    std::optional<FolderLock> lock = orAbort(FolderLock::tryToTake(folder));
    if (!lock)
        abortWith("{} is open for editing in another Terrane; close it there first", folder.string());
    return *std::move(lock);
}

/// What an interrupted `create` left behind does not count.
void requireEmpty(const fs::path& folder)
{
    if (fs::exists(folder / Store::fileName))
        abortWith("{} is already a world; choose another folder", folder.string());
    std::vector<fs::path> leftovers;
    for (const fs::path& entry : fs::directory_iterator(folder)) {
        if (!entry.filename().string().starts_with(unfinishedName))
            abortWith("{} is not empty; choose a new or empty folder for the world", folder.string());
        leftovers.push_back(entry);
    }
    for (const fs::path& leftover : leftovers)
        fs::remove(leftover);
}

} // namespace

World::World(fs::path folder, FolderLock lock)
    : folder_(std::move(folder)),
      lock_(std::move(lock)),
      store_(Store::open(folder_, Database::Access::Write)),
      state_(store_.state())
{
    store_.database().runScript("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 16777216");
}

Result<World> World::create(const fs::path& folder, const Recipe& recipe)
{
    return attempt([&] {
        orAbort(recipe.height.validate());
        if (std::error_code error; !fs::create_directories(folder, error) && error)
            abortWith("cannot make the folder {}: {}", folder.string(), error.message());
        if (!isWritable(folder))
            abortWith("{} is read-only; choose another folder", folder.string());
        FolderLock lock = lockForWriting(folder);
        requireEmpty(folder);
        {
            Store store = Store::create(folder / unfinishedName);
            store.setDocumentBlob(recipeDocument, store.addBlob(toDocument(recipe)));
            store.setDocumentBlob(layersDocument, store.addBlob(toDocument(Layers{{1, "Edits"}})));
            store.database().runScript(
                "PRAGMA wal_checkpoint(TRUNCATE)"); // closing would do it, but not report a failure
        }
        fs::rename(folder / unfinishedName, folder / Store::fileName);
        return World(folder, std::move(lock));
    });
}

Result<World> World::open(const fs::path& folder)
{
    return attempt([&] {
        Store::open(folder, Database::Access::Read); // so that a missing or newer world is reported as that
        if (!isWritable(folder) || !isWritable(folder / Store::fileName))
            abortWith("{} is read-only; make it writable, or copy it, to edit it", folder.string());
        return World(folder, lockForWriting(folder));
    });
}

Result<Change> World::transact(const std::function<void(Change&)>& write)
{
    return attempt([&] {
        const ProfileScope scope(Zone::Commit);
        Database::Transaction transaction(store_.database());
        Change change;
        write(change);
        change.state = store_.state();
        transaction.commit();
        state_ = change.state;
        return change;
    });
}

Result<Change> World::perform(std::string_view label, const std::function<void(Action&)>& write)
{
    return transact([&](Change& change) {
        forgetUndone();
        store_.database().run(
            "INSERT INTO steps (label, undone, last_old_blob) VALUES (?, 0, (SELECT max(id) FROM blobs))", label);
        const std::int64_t step = store_.database().lastRowId();
        Action action(store_, step, state_);
        write(action);
        listColumns(step, change);
    });
}

/// Blob ids only grow, so no step that stays can refer to a blob that an undone step added.
void World::forgetUndone()
{
    Database& database = store_.database();
    const auto first = database.integer("SELECT min(id) FROM steps WHERE undone = 1");
    if (!first)
        return;
    database.run("DELETE FROM blobs WHERE id > (SELECT last_old_blob FROM steps WHERE id = ?)", first);
    database.run("DELETE FROM step_chunks WHERE step >= ?", first);
    database.run("DELETE FROM step_documents WHERE step >= ?", first);
    database.run("DELETE FROM steps WHERE id >= ?", first);
}

Result<Change> World::undo(int steps)
{
    if (steps > state_.history.undoSteps)
        return state_.history.undoSteps == 0 ? failure("there is nothing to undo in {}", folder_.string())
                                             : failure("cannot undo {} steps in {}: it has {}", steps, folder_.string(),
                                                       state_.history.undoSteps);
    return transact([&](Change& change) {
        for (int done = 0; done < steps; ++done)
            replay(store_.database().integer("SELECT max(id) FROM steps WHERE undone = 0").value_or(0), true, change);
    });
}

Result<Change> World::redo(int steps)
{
    if (steps > state_.history.redoSteps)
        return state_.history.redoSteps == 0 ? failure("there is nothing to redo in {}", folder_.string())
                                             : failure("cannot redo {} steps in {}: it has {}", steps, folder_.string(),
                                                       state_.history.redoSteps);
    return transact([&](Change& change) {
        for (int done = 0; done < steps; ++done)
            replay(store_.database().integer("SELECT min(id) FROM steps WHERE undone = 1").value_or(0), false, change);
    });
}

void World::replay(std::int64_t step, bool backward, Change& change)
{
    Database& database = store_.database();
    for (auto rows =
             database.query("SELECT name, iif(?, before, after) FROM step_documents WHERE step = ?", backward, step);
         rows.next();)
        store_.setDocumentBlob(rows.text(0), rows.integer(1));
    for (auto rows = database.query("SELECT layer, x, y, z, iif(?, before, after) FROM step_chunks WHERE step = ?",
                                    backward, step);
         rows.next();)
        store_.setChunkBlob(rows.integer(0), {rows.smallInteger(1), rows.smallInteger(2), rows.smallInteger(3)},
                            rows.optionalInteger(4));
    database.run("UPDATE steps SET undone = ? WHERE id = ?", backward, step);
    listColumns(step, change);
}

void World::listColumns(std::int64_t step, Change& change)
{
    for (auto rows = store_.database().query("SELECT DISTINCT x, z FROM step_chunks WHERE step = ?", step);
         rows.next();)
        change.columns.push_back({rows.smallInteger(0), rows.smallInteger(1)});
}

Result<Change> World::setCacheChoice(const CacheChoice& choice)
{
    return transact([&](Change&) { store_.setCacheChoice(choice); });
}

Result<std::optional<std::string>> World::note(std::string_view name)
{
    return attempt([&] { return store_.note(name); });
}

Result<> World::setNote(std::string_view name, std::string_view text)
{
    return attempt([&] { store_.setNote(name, text); });
}

Result<> World::flush()
{
    return attempt([&] { store_.database().runScript("PRAGMA wal_checkpoint(PASSIVE)"); });
}

} // namespace terrane
