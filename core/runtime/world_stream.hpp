#pragma once

#include "runtime/reads.hpp"
#include "runtime/square_book.hpp"
#include "stream/scheduler.hpp"

namespace terrane {

struct OwnedUpdate : TerraneUpdate {
    std::optional<IndexedMesh> ownMesh;
    std::string ownMessage;

    std::size_t bytes() const { return sizeof(*this) + (ownMesh ? ownMesh->bytes() : 0); }
};

/// Makes the squares around a game's viewers on the world's threads. Any thread may call it. Planning has a lock of its
/// own, so that a game's calls wait only for other brief ones.
class WorldStream {
public:
    WorldStream(std::shared_ptr<OpenWorld> world, std::size_t budget, bool makesMeshes);
    WorldStream(const WorldStream&) = delete;
    WorldStream& operator=(const WorldStream&) = delete;
    ~WorldStream();

    /// Throws past the limit of viewers.
    void setViewer(std::uint64_t id, std::optional<Viewer> viewer);
    /// Returns null if no update is ready.
    std::unique_ptr<OwnedUpdate> next();
    /// Returns false if the stream lacks a part of the box.
    bool readBlocks(const BoxArray<TerraneBlockId>& out) const;
    TerraneStreamInfo info() const;

private:
    struct HeldColumn {
        std::shared_ptr<const Slice> slice;
        SliceIds ids;
        std::size_t bytes;
    };

    Scheduler::Job claim();
    void make(Square square);
    /// `replan` and `handOver` need `planning_`.
    void replan();
    void handOver(std::unique_ptr<OwnedUpdate> update, std::span<const Square> removed);
    std::size_t outboxBudget() const { return budget_ / 4; }

    const std::shared_ptr<OpenWorld> world_;
    const std::size_t budget_;
    const bool makesMeshes_;
    std::stop_source closing_;

    std::mutex planning_;
    SquareBook book_;
    /// Columns are budgeted as if each were the largest so far, so that none is made only to be dropped.
    std::size_t largestColumn_ = std::size_t{32} << 10;

    /// This guards the rest, which a game's calls use.
    mutable std::mutex mutex_;
    std::map<std::uint64_t, Viewer> viewers_;
    /// These count the requests for a new plan, and those that the present plan has met.
    std::uint64_t plansWanted_ = 0, plansMade_ = 0;
    std::map<ColumnPos, std::shared_ptr<const HeldColumn>> columns_;
    std::deque<std::unique_ptr<OwnedUpdate>> outbox_;
    std::size_t columnBytes_ = 0, outboxBytes_ = 0, remaining_ = 0;
    bool isCut_ = false;

    Scheduler workers_;
};

} // namespace terrane
