#include "render/transitions.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace terrane {

void Transitions::show(std::span<const Place> places)
{
    const boost::unordered_flat_set<Place> wanted(places.begin(), places.end());
    bool anyLeaves = false;
    for (auto& [place, state] : states_) {
        const bool leaves = !wanted.contains(place);
        anyLeaves = anyLeaves || (leaves && !state.leaving);
        // A place that returns would need both ends of the range, so it takes the whole range.
        if (state.leaving && !leaves)
            state.dither = {};
        state.leaving = leaves;
    }
    for (const Place& place : places)
        states_.try_emplace(place, State{{0, anyLeaves ? 0.0f : 1.0f}});
    moving_ = moving_ || anyLeaves;
}

void Transitions::advance(std::optional<Clock::time_point> now)
{
    if (!moving_)
        return;
    const float step = now ? std::chrono::duration<float>(*now - lastStep_.value_or(*now)) / duration : 1;
    moving_ = false;
    boost::unordered::erase_if(states_, [&](auto& entry) {
        auto& [dither, leaving] = entry.second;
        dither = {leaving ? dither.from + step : 0, std::min(dither.to + step, 1.0f)};
        if (leaving && dither.isEmpty())
            return true;
        moving_ = moving_ || leaving || !dither.isWhole();
        return false;
    });
    lastStep_ = moving_ ? now : std::nullopt;
}

DitherRange Transitions::ditherOf(const Place& place) const
{
    const auto found = states_.find(place);
    return found == states_.end() ? DitherRange{0, 0} : found->second.dither;
}

} // namespace terrane
