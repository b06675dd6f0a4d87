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

FolderLock claimEmptyFolder(const fs::path& folder)
{
    if (std::error_code error; !fs::create_directories(folder, error) && error)
        abortWith("cannot make the folder {}: {}", folder.string(), error.message());
    if (!isWritable(folder))
        abortWith("{} is read-only; choose another folder", folder.string());
    FolderLock lock = lockForWriting(folder);
    requireEmpty(folder);
    return lock;
}

} // namespace

World::World(fs::path folder, FolderLock lock)
    : folder_(std::move(folder)),
      lock_(std::move(lock)),
      store_(Store::open(folder_, Database::Access::Write)),
      state_(store_.state()),
      reader_(orAbort(WorldReader::open(folder_, WorldReader::View::Live)))
{
    store_.database().runScript("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 16777216");
}

Result<World> World::create(const fs::path& folder, const Recipe& recipe)
{
    return attempt([&] {
        orAbort(recipe.height.validate());
        FolderLock lock = claimEmptyFolder(folder);
        {
            Store store = Store::create(folder / unfinishedName);
            store.setDocumentBlob(recipeDocument, store.addBlob(toDocument(recipe)));
            store.setDocumentBlob(layersDocument, store.addBlob(toDocument(Layers{{1, "Edits"}})));
            store.database().run("UPDATE blobs SET uses = 1");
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

Result<Change> World::transact(const std::function<bool(Change&)>& write)
{
    return attempt([&] {
        const ProfileScope scope(Zone::Commit);
        Database::Transaction transaction(store_.database());
        Change change;
        if (!write(change))
            return unchanged();
        change.state = store_.state();
        transaction.commit();
        state_ = change.state;
        return change;
    });
}

Result<Change> World::perform(std::string_view label, const std::function<void(Action&)>& write)
{
    return transact([&](Change& change) {
        const std::int64_t step = beginStep(store_.database(), label);
        Action action(store_, step, state_);
        write(action);
        action.dropEmptyPieces();
        if (!action.wroteAnything())
            return false;
        endStep(store_.database(), step, historyLimit_);
        change.columns = columnsOfStep(store_.database(), step);
        return true;
    });
}

Result<Change> World::undo(int steps)
{
    if (steps > state_.history.undoSteps)
        return state_.history.undoSteps == 0 ? failure("there is nothing to undo in {}", folder_.string())
                                             : failure("cannot undo {} steps in {}: it has {}", steps, folder_.string(),
                                                       state_.history.undoSteps);
    return travelTo(state_.history.current - steps);
}

Result<Change> World::redo(int steps)
{
    if (steps > state_.history.redoSteps)
        return state_.history.redoSteps == 0 ? failure("there is nothing to redo in {}", folder_.string())
                                             : failure("cannot redo {} steps in {}: it has {}", steps, folder_.string(),
                                                       state_.history.redoSteps);
    return travelTo(state_.history.current + steps);
}

Result<Change> World::travelTo(std::int64_t step)
{
    const History& history = state_.history;
    step = std::clamp(step, history.current - history.undoSteps, history.current + history.redoSteps);
    return transact([&](Change& change) {
        const bool backward = step < history.current;
        for (std::int64_t at = history.current; at != step;) {
            const std::int64_t next = backward ? at-- : ++at;
            replayStep(store_, next, backward);
            change.columns.append_range(columnsOfStep(store_.database(), next));
        }
        return step != history.current;
    });
}

Result<> World::saveCopy(const fs::path& folder, const JobControl& job)
{
    return attempt([&] {
        const bool existed = fs::exists(folder);
        const FolderLock lock = claimEmptyFolder(folder);
        const Result<> copied =
            attempt([&] { store_.database().copyTo(folder / unfinishedName, [&](double done) { job.report(done); }); });
        if (!copied) {
            requireEmpty(folder);
            if (!existed)
                fs::remove(folder);
            orAbort(copied);
        }
        fs::rename(folder / unfinishedName, folder / Store::fileName);
    });
}

Result<Change> World::setCacheChoice(const CacheChoice& choice)
{
    return transact([&](Change&) {
        store_.setCacheChoice(choice);
        return true;
    });
}

Result<Change> World::setLandmarks(const Landmarks& landmarks)
{
    return transact([&](Change&) {
        store_.setLandmarks(landmarks);
        return true;
    });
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
