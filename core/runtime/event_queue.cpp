#include "runtime/event_queue.hpp"

namespace terrane {

void EventQueue::addChanges(std::span<const Area> areas)
{
    constexpr std::size_t maxEvents = 4096;
    const std::scoped_lock lock(mutex_);
    events_.insert(events_.end(), areas.begin(), areas.end());
    if (events_.size() <= maxEvents || areas.empty())
        return;
    Area all = areas.front();
    std::erase_if(events_, [&](const Event& event) {
        const Area* area = std::get_if<Area>(&event);
        if (area)
            all = all.joinedWith(*area);
        return area != nullptr;
    });
    events_.emplace_back(all);
}

void EventQueue::warn(const std::string& message)
{
    constexpr std::size_t maxWarnings = 1000;
    const std::scoped_lock lock(mutex_);
    if (warned_.size() <= maxWarnings && warned_.insert(message).second)
        events_.emplace_back(warned_.size() > maxWarnings ? "further warnings are left out" : message);
}

std::optional<EventQueue::Event> EventQueue::take()
{
    const std::scoped_lock lock(mutex_);
    if (events_.empty())
        return std::nullopt;
    Event event = std::move(events_.front());
    events_.pop_front();
    return event;
}

} // namespace terrane
