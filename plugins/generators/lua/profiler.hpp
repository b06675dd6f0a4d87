#pragma once

#include <terrane/generator.h>

#include <ctime>
#include <map>
#include <string>

struct lua_State;

namespace lua {

/// Samples which of a script's functions is running, while it lives. LuaJIT can sample one state of a process at a
/// time.
class Profiler {
public:
    explicit Profiler(lua_State* state);
    Profiler(const Profiler&) = delete;
    Profiler& operator=(const Profiler&) = delete;
    ~Profiler();

    /// Gives a tile the times that have been sampled since the last call.
    void report(TerraneTile& tile);

private:
    void sample(lua_State* thread, int machineState);

    lua_State* state_;
    std::clock_t lastSample_ = std::clock();
    std::map<std::string, double> seconds_;
};

} // namespace lua
