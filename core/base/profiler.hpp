#pragma once

#include "base/result.hpp"

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string_view>

namespace terrane {

enum class Zone : std::uint8_t { Generate, Compose, Light, Mesh, Summarise, FarMesh, Upload, Draw, Commit };
inline constexpr std::array<std::string_view, 9> zoneNames{"generate", "compose", "light", "mesh",  "summarise",
                                                           "far mesh", "upload",  "draw",  "commit"};

using Clock = std::chrono::steady_clock;

/// Adds its own lifetime to a zone's totals, and to the trace if one is being recorded. Any thread may use it. The
/// totals and the trace are the whole process's, as a profiler's must be.
class ProfileScope {
public:
    explicit ProfileScope(Zone zone) : zone_(zone) {}
    ProfileScope(const ProfileScope&) = delete;
    ProfileScope& operator=(const ProfileScope&) = delete;
    ~ProfileScope();

private:
    Zone zone_;
    Clock::time_point start_ = Clock::now();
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
