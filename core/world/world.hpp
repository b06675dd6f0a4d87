#pragma once

#include "base/parallel.hpp"
#include "system/files.hpp"
#include "world/action.hpp"
#include "world/reader.hpp"
#include "world/steps.hpp"

#include <functional>

namespace terrane {

/// Describes the result of an action, an undo or a redo.
struct Change {
    WorldState state;
    /// Chunks were replaced in these columns.
    std::vector<ColumnPos> columns;
    /// Counts the voxels that an edit wrote.
    std::int64_t voxels = 0;
    bool isNewStep = false;
    /// This is the last feature that an action added.
    std::optional<FeatureId> feature{};
};

/// This is a world's only writer, for one thread at a time. Each change is one atomic transaction.
class World {
public:
    /// The folder must be missing or empty. The world copies the files at the recipe's locations.
    static Result<World> create(const std::filesystem::path& folder, const Recipe& recipe);
    /// A world of an older format is migrated by its first change.
    static Result<World> open(const std::filesystem::path& folder);
    /// Opens a world whose lock another process holds, while that one waits in `lend`.
    static Result<World> openLent(const std::filesystem::path& folder);
    World(World&&) = default;
    World& operator=(World&&) = delete;
    /// Flushes, and removes the assets that no step needs any more.
    ~World();

    const std::filesystem::path& folder() const { return folder_; }
    const WorldState& state() const { return state_; }
    /// The reader is thread-safe, and does not see an unfinished action. Within `performAll`, it sees the chunks of the
    /// finished ones.
    WorldReader& reader() const { return group_ ? *group_->reader : *reader_; }
    WorldFiles files() const { return {folder_, state_.links}; }
    /// Returns the visible layers' landscape, as the same object until it changes.
    Result<std::shared_ptr<const Landscape>> landscape();
    /// Returns the landscape that a write to layers or features would leave, and stores nothing.
    Result<std::shared_ptr<const Landscape>> landscapeAfter(const std::function<void(Action&)>& write);
    AssetFiles& assetFiles() const { return landscapeLoader_.files(); }
    /// Returns the recipes whose files may lack links: the current one, and in format 1 those of the history.
    Result<std::vector<Recipe>> recipesToLink();
    Change unchanged() const { return {state_, {}}; }
    /// Returns an id for a draft's chunk, which no stored blob and no other draft has.
    BlobId newDraftBlobId() { return --lastDraftBlob_; }

    /// Makes one undo step of what `write` does, and discards the steps that could be redone. Nothing happens if
    /// `write` throws or writes nothing.
    Result<Change> perform(std::string_view label, const std::function<void(Action&)>& write);
    /// Makes one undo step of all that `work` does through `perform`. Nothing happens if it throws, or if one of those
    /// fails.
    Result<Change> performAll(std::string_view label, const std::function<void()>& work);
    /// Lets another process write until `wait` returns, and then returns what it changed.
    Result<Change> lend(const std::function<void()>& wait);
    /// Runs an operation and rolls it back. Returns whether it would have made a step.
    Result<bool> dryRun(const std::function<Result<Change>()>& operation);
    /// Copies and links the files at the recipe's locations, and makes a step if the recipe differs.
    Result<Change> setRecipe(std::string_view label, const Recipe& recipe);
    /// Undo and redo fail if there are too few steps.
    Result<Change> undo(int steps = 1);
    Result<Change> redo(int steps = 1);

    /// Undoes or redoes until `step` is the last step done, or as far as the history reaches.
    Result<Change> travelTo(std::int64_t step);
    /// The limit applies from the next action on.
    void limitHistory(HistoryLimit limit) { historyLimit_ = limit; }

    /// These settings and notes are outside the history.
    Result<Change> setCacheChoice(const CacheChoice& choice);
    Result<Change> setLandmarks(const Landmarks& landmarks);
    Result<Change> setLinks(const FileLinks& links);
    Result<std::optional<std::string>> note(std::string_view name);
    Result<> setNote(std::string_view name, std::string_view text);

    /// A committed change already survives a crash. This makes it survive a power cut too.
    Result<> flush();

private:
    /// The state of `performAll`.
    struct Group {
        std::int64_t step;
        std::shared_ptr<WorldReader> reader;
        WorldReader::Uncommitted changes;
        std::set<ColumnPos> columns{};
        bool hasWritten = false;
        std::optional<Error> failure{};
    };

    World(std::filesystem::path folder, std::optional<FolderLock> lock);
    Change performInGroup(const std::function<void(Action&)>& write);

    /// Rolls back if `write` returns false.
    Result<Change> transact(const std::function<bool(Change&, ChunkWriter&)>& write);
    void storeLinks(const FileLinks& links);
    void markOriginalsSeen(const Recipe& before);

    std::filesystem::path folder_;
    /// A lent world has none.
    std::optional<FolderLock> lock_;
    Store store_;
    WorldState state_;
    std::shared_ptr<WorldReader> reader_;
    Group* group_ = nullptr;
    HistoryLimit historyLimit_;
    LandscapeLoader landscapeLoader_{folder_};
    BlobId lastDraftBlob_ = 0;
    bool needsFlush_ = false, isDryRun_ = false;
};

} // namespace terrane
