#pragma once

#include "stream/focus.hpp"

#include <optional>
#include <set>
#include <utility>

namespace terrane {

/// Ranks the columns or regions that are ready for one kind of work. Its owner pushes a position whenever that may have
/// become ready. Entries that have ceased to be ready are dropped on reaching the front.
template <class Position>
class WorkQueue {
public:
    struct Entry {
        /// Urgent entries come before all others.
        bool isRoutine;
        double cost;
        Position position;

        auto operator<=>(const Entry&) const = default;
    };

    void push(Position position, bool isUrgent = false)
    {
        entries_.insert({!isUrgent, rankedFor_.costOf(position), position});
    }

    /// Returns the first entry that `isValid` accepts, and leaves it in the queue.
    std::optional<Entry> front(const Focus& focus, const auto& isValid)
    {
        if (!focus.ranksLike(rankedFor_)) {
            rankedFor_ = focus;
            for (const Entry& entry : std::exchange(entries_, {}))
                push(entry.position, !entry.isRoutine);
        }
        while (!entries_.empty() && !isValid(*entries_.begin()))
            entries_.erase(entries_.begin());
        return entries_.empty() ? std::nullopt : std::optional(*entries_.begin());
    }

private:
    Focus rankedFor_;
    std::set<Entry> entries_;
};

} // namespace terrane
