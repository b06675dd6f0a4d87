#pragma once

#include "landscape/area.hpp"

#include <deque>
#include <mutex>
#include <set>
#include <string>
#include <variant>

namespace terrane {

/// Holds a world's changes and warnings until the game asks, in bounded memory. It is thread-safe.
class EventQueue {
public:
    using Event = std::variant<Area, std::string>;

    void addChanges(std::span<const Area> areas);
    /// Each warning is given once.
    void warn(const std::string& message);
    std::optional<Event> take();

private:
    std::mutex mutex_;
    std::deque<Event> events_;
    std::set<std::string> warned_;
};

} // namespace terrane
