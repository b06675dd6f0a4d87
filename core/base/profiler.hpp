#pragma once

#include "base/result.hpp"

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace terrane {

enum class Zone : std::uint8_t { Generate, Compose, Light, Mesh, Summarise, FarMesh, Upload, Draw, Commit };
inline constexpr std::array<std::string_view, 9> zoneNames{"generate", "compose", "light", "mesh",  "summarise",
                                                           "far mesh", "upload",  "draw",  "commit"};

using Clock = std::chrono::steady_clock;

/// The tile or the far region that some work is for: its first column, and the metres between its columns.
struct TracedPlace {
    int x, z, step;
};

/// Adds its own lifetime to a zone's totals, and to the trace if one is being recorded. Any thread may use it. The
/// totals and the trace are the whole process's, as a profiler's must be.
class ProfileScope {
public:
    explicit ProfileScope(Zone zone, std::optional<TracedPlace> place = {}) : zone_(zone), place_(place) {}
    ProfileScope(const ProfileScope&) = delete;
    ProfileScope& operator=(const ProfileScope&) = delete;
    ~ProfileScope();

private:
    Zone zone_;
    std::optional<TracedPlace> place_;
    Clock::time_point start_ = Clock::now();
};

/// Gives its place to this thread's scopes that have none, while it lives.
class TracedWork {
public:
    explicit TracedWork(TracedPlace place);
    TracedWork(const TracedWork&) = delete;
    TracedWork& operator=(const TracedWork&) = delete;
    ~TracedWork();

private:
    std::optional<TracedPlace> outer_;
};

struct ZoneTotals {
    std::int64_t calls;
    Clock::duration time;
};

ZoneTotals zoneTotals(Zone zone);

/// Streams every scope to a Chrome trace file, so a long recording costs no memory.
Result<> startTrace(const std::filesystem::path& file);
Result<> finishTrace();

} // namespace terrane
