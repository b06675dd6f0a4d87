#pragma once

#include "lod/cache_choice.hpp"
#include "stream/streamer.hpp"
#include "world/world.hpp"

#include <atomic>

namespace terrane {

struct Plugins {
    GeneratorCatalogue generators;
    CacheBackends cacheBackends;
};

/// A world that is open for editing and on screen. Changes run in order on a thread of their own, and show as soon as
/// they are committed, so the caller never waits for the disk or for a generator.
class Session {
public:
    using Operation = std::function<Result<Change>(World&)>;

    /// Both are called on other threads.
    struct Listener {
        /// `snapshot`, `pending` or the streamer has news.
        std::function<void()> changed;
        /// An operation failed, and those that were waiting behind it were dropped. Or the cache has a warning.
        std::function<void(Error)> failed;
    };

    struct Snapshot {
        WorldState state;
        std::shared_ptr<const Generator> generator;
        /// Why only the edits are shown.
        std::optional<Error> generatorProblem;
    };

    /// Reads files and starts the generator, so keep it off the UI thread.
    static Result<std::unique_ptr<Session>> start(World world, Plugins plugins, unsigned threads, Listener listener);
    /// Waits for pending operations.
    ~Session();

    const std::filesystem::path& folder() const { return world_.folder(); }

    Streamer& streamer() { return *streamer_; }
    Snapshot snapshot() const;
    /// May be null. Keep it off the UI thread.
    std::shared_ptr<LodCache> cache() const;

    void submit(Operation operation);
    int pending() const { return pending_; }

private:
    struct Writer;

    Session(World world, Plugins plugins, unsigned threads, Listener listener);

    void run(const Operation& operation);
    void useCache(const CacheChoice& choice);
    void flushSoon();
    Snapshot snapshotOf(WorldState state) const;

    World world_;
    const Plugins plugins_;
    const Listener listener_;
    mutable std::mutex mutex_;
    Snapshot snapshot_;
    std::shared_ptr<LodCache> cache_;
    std::unique_ptr<Streamer> streamer_;
    std::atomic<int> pending_ = 0;
    std::atomic<int> failures_ = 0;
    std::unique_ptr<Writer> writer_;
};

} // namespace terrane
