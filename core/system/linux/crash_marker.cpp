#include "system/crash_marker.hpp"

#include <dlfcn.h>
#include <unwind.h>

#include <bit>
#include <csignal>
#include <vector>

namespace terrane {
namespace {

/// These are global because a signal handler takes no argument of ours.
thread_local CrashRecord* crashRecord = nullptr;
std::atomic<std::uintptr_t> tracedLibrary = 0;

std::uintptr_t libraryHolding(const void* address)
{
    Dl_info found{};
    return dladdr(address, &found) != 0 ? std::bit_cast<std::uintptr_t>(found.dli_fbase) : 0;
}

/// Neither call is promised to be safe in a signal handler, but the process is ending, and its host ends it if it
/// hangs.
void recordFrames()
{
    constexpr int maxDepth = 200;
    int depth = 0;
    _Unwind_Backtrace(
        [](_Unwind_Context* frame, void* count) {
            int isExact = 0;
            // A return address lies just after its call.
            const std::uintptr_t address = _Unwind_GetIPInfo(frame, &isExact) - (isExact != 0 ? 0 : 1);
            if (libraryHolding(std::bit_cast<const void*>(address)) == tracedLibrary) {
                crashRecord->frames[crashRecord->frameCount] = address - tracedLibrary;
                ++crashRecord->frameCount;
            }
            const bool goesOn =
                ++*static_cast<int*>(count) < maxDepth && crashRecord->frameCount < CrashRecord::maxFrames;
            return goesOn ? _URC_NO_REASON : _URC_END_OF_STACK;
        },
        &depth);
}

} // namespace

struct CrashMarker::State {
    /// The handler needs a stack of its own, since the thread's may have overflowed.
    std::vector<std::byte> stack = std::vector<std::byte>(std::size_t{64} << 10);
    stack_t previousStack{};
};

CrashMarker::CrashMarker(CrashRecord& record) : state_(std::make_unique<State>())
{
    crashRecord = &record;
    const stack_t stack{state_->stack.data(), 0, state_->stack.size()};
    sigaltstack(&stack, &state_->previousStack);

    struct sigaction action{};
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
    action.sa_handler = [](int signal) {
        if (crashRecord != nullptr && crashRecord->hasCrashed.exchange(1) == 0 && tracedLibrary != 0)
            recordFrames();
        raise(signal);
    };
    for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS, SIGTRAP})
        sigaction(signal, &action, nullptr);
}

CrashMarker::~CrashMarker()
{
    sigaltstack(&state_->previousStack, nullptr);
    crashRecord = nullptr;
}

void CrashMarker::trace(const void* inLibrary)
{
    tracedLibrary = libraryHolding(inLibrary);
}

} // namespace terrane
