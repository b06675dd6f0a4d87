#include "profiler.hpp"

#include <lua.hpp>

#include <format>
#include <utility>

namespace lua {

Profiler::Profiler(lua_State* state) : state_(state)
{
    luaJIT_profile_start(
        state, "fi1",
        [](void* self, lua_State* thread, int /*samples*/, int machineState) {
            static_cast<Profiler*>(self)->sample(thread, machineState);
        },
        this);
}

Profiler::~Profiler()
{
    luaJIT_profile_stop(state_);
}

/// The time goes to the script's innermost function, or to the call of the API that it is in.
void Profiler::sample(lua_State* thread, int machineState)
{
    const std::clock_t now = std::clock();
    const double seconds = static_cast<double>(now - std::exchange(lastSample_, now)) / CLOCKS_PER_SEC;
    if (machineState == 'G') {
        seconds_["(collecting garbage)"] += seconds;
        return;
    }
    std::string called;
    lua_Debug frame{};
    for (int level = 0; lua_getstack(thread, level, &frame) != 0 && lua_getinfo(thread, "Sn", &frame) != 0; ++level) {
        if (frame.source[0] != '@') {
            called = frame.name != nullptr ? frame.name : "";
            continue;
        }
        const std::string place = std::format("{}:{}", frame.source + 1, frame.linedefined);
        const std::string own = frame.name != nullptr ? std::format("{} ({})", frame.name, place) : place;
        seconds_[called.empty() ? own : std::format("{} > {}", own, called)] += seconds;
        return;
    }
}

void Profiler::report(TerraneTile& tile)
{
    for (const auto& [name, seconds] : std::exchange(seconds_, {}))
        tile.spent(&tile, name.c_str(), seconds);
}

} // namespace lua
