#include "system/crash_marker.hpp"

#include "system/windows/handle.hpp"

#include <bit>
#include <csignal>

namespace terrane {
namespace {

/// These are global because the handlers take no argument of ours.
thread_local CrashRecord* crashRecord = nullptr;
std::atomic<HMODULE> tracedLibrary = nullptr;

void recordFrames(CONTEXT context)
{
    constexpr int maxDepth = 200;
    for (int depth = 0; depth < maxDepth && crashRecord->frameCount < CrashRecord::maxFrames; ++depth) {
        // A return address lies just after its call.
        const DWORD64 address = context.Rip - (depth == 0 ? 0 : 1);
        if (moduleHolding(std::bit_cast<const void*>(address)) == tracedLibrary) {
            crashRecord->frames[crashRecord->frameCount] = address - std::bit_cast<DWORD64>(tracedLibrary.load());
            ++crashRecord->frameCount;
        }
        DWORD64 base = 0;
        if (RUNTIME_FUNCTION* function = RtlLookupFunctionEntry(context.Rip, &base, nullptr)) {
            void* handlerData = nullptr;
            DWORD64 frame = 0;
            RtlVirtualUnwind(UNW_FLAG_NHANDLER, base, context.Rip, function, &context, &handlerData, &frame, nullptr);
        } else if (depth == 0) { // A function that calls no other may have no table, and then has no frame.
            context.Rip = *std::bit_cast<const DWORD64*>(context.Rsp);
            context.Rsp += sizeof(DWORD64);
        } else {
            return;
        }
    }
}

void endAfterCrash(const CONTEXT& context, DWORD status)
{
    if (crashRecord != nullptr && crashRecord->hasCrashed.exchange(1) == 0 && tracedLibrary != nullptr)
        recordFrames(context);
    TerminateProcess(GetCurrentProcess(), status);
}

LONG WINAPI handleException(EXCEPTION_POINTERS* exception)
{
    // GCC raises a C++ exception in this way, and calls `std::terminate` if that comes back.
    constexpr DWORD thrownByGcc = 0x20474343;
    if (exception->ExceptionRecord->ExceptionCode == thrownByGcc)
        return EXCEPTION_CONTINUE_EXECUTION;
    endAfterCrash(*exception->ContextRecord, exception->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

/// Too little stack may be left to search for a handler or to record frames.
LONG WINAPI handleOverflow(EXCEPTION_POINTERS* exception)
{
    if (exception->ExceptionRecord->ExceptionCode == STATUS_STACK_OVERFLOW) {
        if (crashRecord != nullptr)
            crashRecord->hasCrashed = 1;
        TerminateProcess(GetCurrentProcess(), STATUS_STACK_OVERFLOW);
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

void handleAbort(int /*signal*/)
{
    CONTEXT context{};
    RtlCaptureContext(&context);
    endAfterCrash(context, statusOfAbort);
}

} // namespace

struct CrashMarker::State {};

CrashMarker::CrashMarker(CrashRecord& record)
{
    crashRecord = &record;
    // The handler needs room even if the thread's stack has overflowed.
    ULONG room = 64 << 10;
    SetThreadStackGuarantee(&room);
    [[maybe_unused]] static const void* const once = AddVectoredExceptionHandler(0, handleOverflow);
    SetUnhandledExceptionFilter(handleException);
    std::ignore = std::signal(SIGABRT, handleAbort);
}

CrashMarker::~CrashMarker()
{
    crashRecord = nullptr;
}

void CrashMarker::trace(const void* inLibrary)
{
    tracedLibrary = moduleHolding(inLibrary);
}

} // namespace terrane
