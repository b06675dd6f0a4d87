#include "world/world.hpp"

#include "base/profiler.hpp"
#include "world/new_world_folder.hpp"
#include "world/spare_packs.hpp"

#include <algorithm>

namespace terrane {
namespace {

namespace fs = std::filesystem;

void noteModification(Store& store)
{
    store.setNote("modified",
                  std::to_string(std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1)));
}

std::int64_t bytesOfReplacedAssets(const Recipe& before, const Recipe& after)
{
    const std::set<Asset> kept = assetsIn(after);
    std::int64_t bytes = 0;
    for (const Asset& asset : assetsIn(before))
        bytes += kept.contains(asset) ? 0 : asset.bytes;
    return bytes;
}

/// Copies the files at a recipe's locations, and returns their links by the paths in its settings.
FileLinks keepLocatedFiles(const Recipe& recipe, const AssetFolder& assets, const WorldFiles& files)
{
    FileLinks links;
    for (const auto& [key, original] : recipe.locations) {
        const std::string path = toText(recipe.settings.at(key));
        if (const auto listed = pathSettingsIn({{key, path}}); listed.size() > 1) {
            for (const std::string& pack : listed | std::views::values)
                links[pack] = files.linkTo(pack, pack, std::nullopt);
            continue;
        }
        const auto asset = recipe.assets.find(key);
        if (asset != recipe.assets.end())
            assets.keep(asset->second, original);
        links[path] =
            files.linkTo(path, original, asset == recipe.assets.end() ? std::nullopt : std::optional(asset->second));
    }
    return links;
}

} // namespace

World::World(fs::path folder, std::optional<FolderLock> lock)
    : folder_(std::move(folder)),
      lock_(std::move(lock)),
      store_(Store::open(folder_, Database::Access::Write)),
      state_(store_.state()),
      reader_(valueOrThrow(WorldReader::open(folder_, WorldReader::View::Live)))
{
    store_.database().requireLog();
    store_.database().runScript("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 16777216");
}

World::~World()
{
    if (!reader_) // The world has been moved from.
        return;
    // An asset may be removed only once no power cut can bring back the step that needed it.
    std::ignore = attempt([this] {
        valueOrThrow(flush());
        if (lock_ && exists(folder_ / AssetFolder::name) && store_.format() == Store::formatVersion)
            AssetFolder(folder_).keepOnly(store_.assets());
    });
}

Result<World> World::create(const fs::path& folder, const Recipe& recipe)
{
    return attempt([&] {
        valueOrThrow(recipe.height.validate());
        WriteGuard guard;
        for (const fs::path& source : recipe.locations | std::views::values)
            guard.protect(source);
        NewWorldFolder target(folder, guard);
        {
            Store store = Store::create(target.scratch() / Store::fileName);
            Database::Transaction transaction(store.database());
            store.migrate();
            store.setDocumentBlob(recipeDocument, store.addBlob(toDocument(recipe)));
            store.setDocumentBlob(layersDocument, store.addBlob(toDocument(Layers{{1, "Edits"}})));
            store.database().run("UPDATE blobs SET uses = 1");
            if (!recipe.locations.empty())
                store.setLinks(keepLocatedFiles(recipe, AssetFolder(target.scratch()), {folder, {}}));
            noteModification(store);
            transaction.commit();
            // Closing would do this too, but would not report a failure.
            store.database().runScript("PRAGMA wal_checkpoint(TRUNCATE)");
        }
        return World(folder, target.commit(target.scratch()));
    });
}

Result<World> World::open(const fs::path& folder)
{
    return attempt([&] {
        Store::open(folder, Database::Access::Read); // This reports a missing or newer world first.
        if (!isWritable(folder) || !isWritable(folder / Store::fileName))
            throwError(ErrorCode::Io, "{} is read-only; make it writable, or copy it, to edit it", folder.string());
        return World(folder, lockForWriting(folder));
    });
}

Result<World> World::openLent(const fs::path& folder)
{
    return attempt([&] { return World(folder, std::nullopt); });
}

Result<Change> World::lend(const std::function<void()>& wait)
{
    return attempt([&] {
        const auto before = valueOrThrow(WorldReader::open(folder_, WorldReader::View::Snapshot));
        wait();
        Change change;
        valueOrThrow(before->advance(change.columns));
        landscapeLoader_.fixedBlocks().forget(change.columns);
        const Database::Transaction reading(store_.database(), Database::Transaction::Purpose::Reading);
        change.state = state_ = store_.state();
        return change;
    });
}

Result<Change> World::transact(const std::function<bool(Change&, ChunkWriter&)>& write)
{
    return attempt([&] {
        const ProfileScope scope(Zone::Commit);
        Database::Transaction transaction(store_.database());
        store_.migrate();
        const std::int64_t revision = store_.revision();
        Change change;
        ChunkWriter chunks(store_.database());
        if (!write(change, chunks))
            return unchanged();
        if (isDryRun_)
            return Change{.state = state_, .columns = {}, .isNewStep = change.isNewStep};
        change.columns = chunks.finish();
        change.state = store_.state();
        // Loading the landscape before the commit rejects a change that would make it unreadable.
        const Result<> committed = attempt([&] {
            if (store_.revision() != revision)
                landscapeLoader_.load(store_);
            transaction.commit();
        });
        if (!committed)
            landscapeLoader_ = LandscapeLoader(folder_); // It has cached blobs whose ids will be reused.
        valueOrThrow(committed);
        landscapeLoader_.fixedBlocks().forget(change.columns);
        state_ = change.state;
        needsFlush_ = true;
        return change;
    });
}

Result<std::shared_ptr<const Landscape>> World::landscape()
{
    return attempt([&] {
        if (group_ != nullptr)
            return landscapeLoader_.load(store_);
        // Within a transaction, SQLite does not take its lock again for each feature.
        const Database::Transaction reading(store_.database(), Database::Transaction::Purpose::Reading);
        return landscapeLoader_.load(store_);
    });
}

Result<std::shared_ptr<const Landscape>> World::landscapeAfter(const std::function<void(Action&)>& write)
{
    return attempt([&] {
        const Database::Transaction rolledBack(store_.database());
        store_.migrate();
        ChunkWriter chunks(store_.database());
        Action action(store_, chunks, std::nullopt, state_);
        write(action);
        return LandscapeLoader(landscapeLoader_).load(store_);
    });
}

Result<std::vector<Recipe>> World::recipesToLink()
{
    return attempt([&] { return store_.format() < 2 ? store_.recipes() : std::vector{state_.recipe}; });
}

Result<Change> World::perform(std::string_view label, const std::function<void(Action&)>& write)
{
    if (group_ != nullptr) {
        Result<Change> change = attempt([&] { return performInGroup(write); });
        if (!change)
            group_->failure = change.error();
        return change;
    }
    return transact([&](Change& change, ChunkWriter& chunks) {
        const std::int64_t step = beginStep(store_.database(), label);
        Action action(store_, chunks, step, state_);
        write(action);
        action.dropEmptyPieces();
        if (!action.wroteAnything())
            return false;
        extendLabel(store_.database(), step, action.description());
        endStep(store_.database(), step, historyLimit_, bytesOfReplacedAssets(state_.recipe, action.recipe()));
        noteModification(store_);

        change.isNewStep = true;
        change.feature = action.lastAdded();
        return true;
    });
}

Change World::performInGroup(const std::function<void(Action&)>& write)
{
    ChunkWriter chunks(store_.database());
    std::vector<std::pair<Draft::Place, std::optional<BlobId>>> written;
    chunks.logTo(written);
    Action action(store_, chunks, group_->step, state_);
    write(action);
    action.dropEmptyPieces();
    if (!action.wroteAnything())
        return unchanged();
    const Change change{
        .state = store_.state(), .columns = chunks.finish(), .isNewStep = true, .feature = action.lastAdded()};
    landscapeLoader_.fixedBlocks().forget(change.columns);
    landscapeLoader_.load(store_);
    state_ = change.state;

    group_->hasWritten = true;
    group_->columns.insert_range(change.columns);
    WorldReader::Uncommitted& changes = group_->changes;
    changes.layers = state_.layers;
    for (const auto& [place, blob] : written) {
        changes.chunks[place] = blob;
        if (blob && !changes.blobs.contains(*blob))
            changes.blobs[*blob] = store_.blob(*blob);
    }
    return change;
}

Result<Change> World::performAll(std::string_view label, const std::function<void()>& work)
{
    precondition(group_ == nullptr);
    const WorldState before = state_;
    std::set<ColumnPos> columns;
    Result<Change> result = transact([&](Change& change, ChunkWriter&) {
        Group group{beginStep(store_.database(), label),
                    valueOrThrow(WorldReader::open(folder_, WorldReader::View::Snapshot)),
                    {state_.layers}};
        group.reader->include(group.changes);
        group_ = &group;
        const Result<> worked = attempt(work);
        group_ = nullptr;
        state_ = before;
        valueOrThrow(worked);
        if (group.failure)
            throw Exception(*group.failure);
        if (!group.hasWritten)
            return false;
        endStep(store_.database(), group.step, historyLimit_, 0);
        noteModification(store_);
        columns = std::move(group.columns);
        return change.isNewStep = true;
    });
    if (!result || isDryRun_)
        landscapeLoader_ = LandscapeLoader(folder_); // It has cached blobs whose ids will be reused.
    else
        result->columns.assign_range(columns);
    return result;
}

Result<bool> World::dryRun(const std::function<Result<Change>()>& operation)
{
    isDryRun_ = true;
    const Result<bool> makesStep = attempt([&] { return valueOrThrow(operation()).isNewStep; });
    isDryRun_ = false;
    return makesStep;
}

Result<Change> World::setRecipe(std::string_view label, const Recipe& recipe)
{
    return attempt([&] {
        FileLinks links = keepLocatedFiles(recipe, AssetFolder(folder_), files());
        // Choosing a file in place of one that is lost relinks the earlier steps too.
        for (const auto& [key, lost] : pathSettingsIn(state_.recipe.settings))
            if (recipe.generator == state_.recipe.generator && recipe.locations.contains(key) &&
                toText(state_.recipe.settings.at(key)) == lost && links.contains(toText(recipe.settings.at(key))) &&
                !state_.recipe.assets.contains(key) && !files().originalOf(lost) &&
                !exists(SparePacks(folder_).pathOf(lost)) &&
                !(state_.links.contains(lost) && state_.links.at(lost).fallback)) {
                FileLink& link = links[lost] = FileLink(links.at(toText(recipe.settings.at(key))));
                if (recipe.assets.contains(key))
                    link.fallback = recipe.assets.at(key);
            }
        links.insert_range(state_.links);
        if (toDocument(recipe) == toDocument(state_.recipe))
            return valueOrThrow(setLinks(links));
        return valueOrThrow(perform(label, [&](Action& action) {
            action.setRecipe(recipe);
            storeLinks(links);
        }));
    });
}

void World::storeLinks(const FileLinks& links)
{
    if (links != state_.links)
        store_.setLinks(links);
}

Result<Change> World::setLinks(const FileLinks& links)
{
    if (links == state_.links)
        return unchanged();
    return transact([&](Change&, ChunkWriter&) {
        storeLinks(links);
        return true;
    });
}

/// Undo can return to a file whose original has changed since. Reloading it would discard the steps to redo.
void World::markOriginalsSeen(const Recipe& before)
{
    const Recipe now = store_.recipe(store_.documentBlob(recipeDocument));
    if (pathSettingsIn(now.settings) == pathSettingsIn(before.settings))
        return;
    const std::optional<Recipe> saved = files().withSavedFiles(now);
    if (!saved)
        return;
    FileLinks links = state_.links;
    for (const auto& [key, original] : saved->locations) {
        const std::string path = toText(now.settings.at(key));
        links[path] = files().linkTo(path, original, saved->assets.at(key));
    }
    storeLinks(links);
}

Result<Change> World::undo(int steps)
{
    if (steps > state_.history.undoSteps)
        return state_.history.undoSteps == 0
                   ? failure(ErrorCode::Invalid, "there is nothing to undo in {}", folder_.string())
                   : failure(ErrorCode::Invalid, "cannot undo {} steps in {}: it has {}", steps, folder_.string(),
                             state_.history.undoSteps);
    return travelTo(state_.history.current - steps);
}

Result<Change> World::redo(int steps)
{
    if (steps > state_.history.redoSteps)
        return state_.history.redoSteps == 0
                   ? failure(ErrorCode::Invalid, "there is nothing to redo in {}", folder_.string())
                   : failure(ErrorCode::Invalid, "cannot redo {} steps in {}: it has {}", steps, folder_.string(),
                             state_.history.redoSteps);
    return travelTo(state_.history.current + steps);
}

Result<Change> World::travelTo(std::int64_t step)
{
    const History& history = state_.history;
    step = std::clamp(step, history.current - history.undoSteps, history.current + history.redoSteps);
    return transact([&](Change&, ChunkWriter& chunks) {
        const bool backward = step < history.current;
        for (std::int64_t at = history.current; at != step;)
            replayStep(store_, chunks, backward ? at-- : ++at, backward);
        noteModification(store_);
        markOriginalsSeen(state_.recipe);
        return step != history.current;
    });
}

Result<Change> World::setCacheChoice(const CacheChoice& choice)
{
    return transact([&](Change&, ChunkWriter&) {
        store_.setCacheChoice(choice);
        return true;
    });
}

Result<Change> World::setLandmarks(const Landmarks& landmarks)
{
    return transact([&](Change&, ChunkWriter&) {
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
    needsFlush_ = true;
    return attempt([&] { store_.setNote(name, text); });
}

Result<> World::flush()
{
    return attempt([&] {
        if (!needsFlush_)
            return;
        store_.database().syncLog();
        needsFlush_ = false;
        // The log is now safe, so it does not matter if the disk is too full for a checkpoint.
        std::ignore = attempt([&] { store_.database().runScript("PRAGMA wal_checkpoint(PASSIVE)"); });
    });
}

} // namespace terrane
