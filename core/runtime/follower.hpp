#pragma once

#include "runtime/snapshot_source.hpp"

namespace terrane {

/// Notices when a stored world, its generator's files or its whole folder have changed. SQLite tells no one of another
/// process's writes, so someone must ask. One thread at a time may use it, and failures throw Exception.
class Follower {
public:
    /// Asking takes microseconds, and should be done about this often.
    static constexpr std::chrono::milliseconds interval{25};

    Follower(const SnapshotSource& source, const Snapshot& first) : source_(source) { attachTo(first); }

    /// Returns what comes after the present snapshot, if anything has happened. A failure is thrown only once, unless
    /// it may pass by itself.
    std::optional<SnapshotSource::Advance> check(const Snapshot& present);

private:
    void attachTo(const Snapshot& snapshot);

    const SnapshotSource& source_;
    std::shared_ptr<WorldReader> live_;
    std::pair<std::uint64_t, std::uint64_t> file_;
    /// It has no value at first, since the world may have changed while it was being opened.
    std::optional<std::int64_t> version_;
    std::uint64_t inputs_ = 0, round_ = 0;
    bool retries_ = false;
};

} // namespace terrane
