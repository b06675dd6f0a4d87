#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

namespace terrane {

/// What a thread leaves in shared memory as it crashes.
struct CrashRecord {
    static constexpr std::size_t maxFrames = 24;

    std::atomic<std::uint32_t> hasCrashed, frameCount;
    /// These are offsets in the traced library, from the innermost call outward.
    std::array<std::atomic<std::uint64_t>, maxFrames> frames;
};

/// While this object lives, a crash of its thread fills a record before it ends the process.
class CrashMarker {
public:
    explicit CrashMarker(CrashRecord& record);
    CrashMarker(const CrashMarker&) = delete;
    CrashMarker& operator=(const CrashMarker&) = delete;
    ~CrashMarker();

    /// Has every thread record the frames of the library that holds this address.
    static void trace(const void* inLibrary);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace terrane
