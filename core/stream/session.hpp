#pragma once

#include "stream/plugins.hpp"
#include "stream/streamer.hpp"
#include "world/world.hpp"

#include <atomic>

namespace terrane {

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
        /// Of the world's recipe, and the one on screen. They differ during a preview or a comparison.
        std::shared_ptr<const Generator> generator, shown;
        /// Why only the edits are shown, or why an earlier build is.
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
    /// Restarts the generator and the cache if their builds have changed. One that cannot be replaced keeps running.
    void setPlugins(Plugins plugins);
    /// Shows the world with some other settings, and stores nothing. Of several that are waiting, only the last runs.
    void preview(Settings changes);
    /// Shows the world on another generator, or with null on its own. Any change of recipe or build ends this.
    void show(std::shared_ptr<const Generator> generator);
    int pending() const { return pending_; }

private:
    struct Writer;

    Session(World world, Plugins plugins, unsigned threads, Listener listener);

    void post(std::function<void()> work);
    void run(const Operation& operation);
    void publish(Snapshot next);
    void reload(Plugins plugins);
    void useCache(const CacheChoice& choice);
    void flushSoon();
    Snapshot snapshotOf(WorldState state) const;

    World world_;
    Plugins plugins_;
    const Listener listener_;
    mutable std::mutex mutex_;
    Snapshot snapshot_;
    std::shared_ptr<LodCache> cache_;
    std::unique_ptr<Streamer> streamer_;
    std::atomic<int> pending_ = 0;
    std::atomic<int> failures_ = 0, previews_ = 0;
    std::unique_ptr<Writer> writer_;
};

} // namespace terrane
