#pragma once

#include "runtime/square_plan.hpp"

#include <map>
#include <set>

namespace terrane {

/// Keeps track of which squares a game has, which are to be made, and which may go. It has no thread and no lock.
class SquareBook {
public:
    /// `adopt` and `finish` return the squares that the game may now remove without leaving a hole.
    std::vector<Square> adopt(std::vector<Square> plan);
    /// Has those squares made again whose blocks or light may lie in the areas.
    void invalidate(const AreaIndex& changed);
    /// Returns the most urgent square, which is then being made.
    std::optional<Square> begin();
    /// Call it for each square that was begun. If it is no longer planned, the game must not be given it.
    std::vector<Square> finish(Square square);

    bool isPlanned(Square square) const { return slots_.contains(square); }
    /// Counts the squares that are being made, or are still to be.
    std::size_t remaining() const { return due_ + running_.size(); }

private:
    struct Slot {
        bool isDue = true, isShown = false;
    };

    void countMissing(Square square, int change);
    bool wouldLeaveHole(Square square) const;
    std::vector<Square> releaseOutdated(const Area& near);

    std::vector<Square> order_;
    /// No square before this one in `order_` can begin.
    std::size_t next_ = 0;
    std::map<Square, Slot> slots_;
    std::size_t due_ = 0;
    std::set<Square> running_;
    /// The game has these squares, but they are no longer planned.
    std::set<Square> outdated_;
    /// For squares of every far level, this counts the planned squares inside that the game does not have yet.
    std::map<Square, int> missingWithin_;
};

} // namespace terrane
