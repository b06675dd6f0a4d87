#pragma once

#include "base/system.hpp"
#include "world/action.hpp"

#include <functional>

namespace terrane {

/// What an action, an undo or a redo did.
struct Change {
    WorldState state;
    /// Where chunks of any layer were replaced.
    std::vector<ColumnPos> columns;
};

/// The one writer of a world. Each change is one transaction: it happens whole or not at all. One thread at a time.
class World {
public:
    /// The folder must be missing or empty.
    static Result<World> create(const std::filesystem::path& folder, const Recipe& recipe);
    static Result<World> open(const std::filesystem::path& folder);

    const std::filesystem::path& folder() const { return folder_; }
    const WorldState& state() const { return state_; }

    /// Makes one undo step of what `write` does, and forgets what could have been redone. If it throws, nothing
    /// happens.
    Result<Change> perform(std::string_view label, const std::function<void(Action&)>& write);
    /// Refuses more steps than there are.
    Result<Change> undo(int steps = 1);
    Result<Change> redo(int steps = 1);

    /// Outside the history, like notes.
    Result<Change> setCacheChoice(const CacheChoice& choice);
    Result<std::optional<std::string>> note(std::string_view name);
    Result<> setNote(std::string_view name, std::string_view text);

    /// A finished change already survives the death of the process. This makes it survive a power cut too.
    Result<> flush();

private:
    World(std::filesystem::path folder, FolderLock lock);

    Result<Change> transact(const std::function<void(Change&)>& write);
    void forgetUndone();
    void replay(std::int64_t step, bool backward, Change& change);
    void listColumns(std::int64_t step, Change& change);

    std::filesystem::path folder_;
    FolderLock lock_;
    Store store_;
    WorldState state_;
};

} // namespace terrane
