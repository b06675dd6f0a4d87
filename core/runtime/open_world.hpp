#pragma once

#include "runtime/event_queue.hpp"
#include "runtime/follower.hpp"
#include "runtime/name_table.hpp"

#include <thread>

namespace terrane {

/// A world that a game has open: its present snapshot, and what outlasts each snapshot. It is thread-safe.
class OpenWorld {
public:
    using Open = std::function<std::shared_ptr<const Snapshot>(const SnapshotSource&)>;
    /// Throws if the world does not open. Only a stored world is followed.
    OpenWorld(SnapshotSource source, const Open& open, unsigned threads, bool follows);

    const Executor executor;
    NameTable names;
    EventQueue events;

    std::shared_ptr<const Snapshot> snapshot() const;
    /// This takes only a brief lock. Unlike `snapshot`, it never leaves the caller to end a replaced generator.
    TerraneInfo info();
    std::shared_ptr<const Snapshot::FarRegion> farRegion(RegionPos position, const std::stop_token& stop) const;

    /// A listener is called on the following thread with the changed areas, once `snapshot` returns the changed world.
    using Listener = std::function<void(const AreaIndex&)>;
    /// Adds a listener, or with an empty one removes the owner's. Removing waits for a call that is under way.
    void listen(const void* owner, Listener listener);

private:
    void follow(Follower follower, const std::stop_token& stop);
    void adopt(SnapshotSource::Advance next);

    SnapshotSource source_;
    mutable std::mutex mutex_;
    std::shared_ptr<const Snapshot> snapshot_;
    std::mutex listening_;
    std::map<const void*, Listener> listeners_;
    Lazy<std::shared_ptr<LodCache>> cache_{[this] { return source_.openCacheOf(*snapshot()); }};
    std::jthread follower_;
};

} // namespace terrane
