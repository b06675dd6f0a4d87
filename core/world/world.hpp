#pragma once

#include "base/parallel.hpp"
#include "base/system.hpp"
#include "world/action.hpp"
#include "world/reader.hpp"
#include "world/steps.hpp"

#include <functional>

namespace terrane {

/// What an action, an undo or a redo did.
struct Change {
    WorldState state;
    /// Where chunks of any layer were replaced.
    std::vector<ColumnPos> columns;
    /// How many an edit wrote.
    std::int64_t voxels = 0;
    /// Whether it added a step to the history.
    bool isNewStep = false;
};

/// The one writer of a world. Each change is one transaction: it happens whole or not at all. One thread at a time.
class World {
public:
    /// The folder must be missing or empty. The world keeps the files at the recipe's locations.
    static Result<World> create(const std::filesystem::path& folder, const Recipe& recipe);
    /// A world of an older format stays so until its first change, whose transaction migrates it.
    static Result<World> open(const std::filesystem::path& folder);
    World(World&&) = default;
    World& operator=(World&&) = delete;
    /// Flushes, and removes the assets that no step needs any more.
    ~World();

    const std::filesystem::path& folder() const { return folder_; }
    const WorldState& state() const { return state_; }
    /// While an action is being written, this still gives the world as it was before. Any thread.
    WorldReader& reader() const { return *reader_; }
    WorldFiles files() const { return {folder_, state_.links}; }
    /// Of the visible layers. It is the same object for as long as nothing in it changes.
    Result<std::shared_ptr<const Landscape>> landscape();
    /// Returns the recipes whose files may lack links: the present one, and before its migration those of the history.
    Result<std::vector<Recipe>> recipesToLink();
    /// For an operation that found nothing to do.
    Change unchanged() const { return {state_, {}}; }

    /// Makes one undo step of what `write` does, and forgets what could have been redone. If it throws, or
    /// writes nothing, nothing happens.
    Result<Change> perform(std::string_view label, const std::function<void(Action&)>& write);
    /// Runs an operation and rolls its change back. Returns whether it would have made a step, or else its failure.
    Result<bool> rehearse(const std::function<Result<Change>()>& operation);
    /// Keeps and links the files at the recipe's locations, and makes a step unless it is the world's recipe already.
    Result<Change> setRecipe(std::string_view label, const Recipe& recipe);
    /// Refuses more steps than there are.
    Result<Change> undo(int steps = 1);
    Result<Change> redo(int steps = 1);

    /// Undoes or redoes until that step is the last that is done, or as near to it as the history reaches.
    Result<Change> travelTo(std::int64_t step);
    /// Applies from the next action on.
    void limitHistory(HistoryLimit limit) { historyLimit_ = limit; }

    /// Outside the history, like notes.
    Result<Change> setCacheChoice(const CacheChoice& choice);
    Result<Change> setLandmarks(const Landmarks& landmarks);
    Result<Change> setLinks(const FileLinks& links);
    Result<std::optional<std::string>> note(std::string_view name);
    Result<> setNote(std::string_view name, std::string_view text);

    /// A finished change already survives the death of the process. This makes it survive a power cut too.
    Result<> flush();

private:
    World(std::filesystem::path folder, FolderLock lock);

    /// Rolls back if `write` gives false.
    Result<Change> transact(const std::function<bool(Change&)>& write);
    void storeLinks(const FileLinks& links);
    void markOriginalsSeen(const Recipe& before);

    std::filesystem::path folder_;
    FolderLock lock_;
    Store store_;
    WorldState state_;
    std::shared_ptr<WorldReader> reader_;
    HistoryLimit historyLimit_;
    LandscapeLoader landscapeLoader_;
    bool needsFlush_ = false, isRehearsing_ = false;
};

} // namespace terrane
