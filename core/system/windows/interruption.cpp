#include "system/interruption.hpp"

#include "system/windows/handle.hpp"

#include <mutex>

namespace terrane {
namespace {

/// These are global because the handler takes no argument of ours.
std::mutex handlerMutex;
std::stop_source handlerStop(std::nostopstate);

/// Windows calls this on a new thread. Returning false ends the process.
BOOL WINAPI noteConsoleEvent(DWORD event)
{
    const std::stop_source stop = [] {
        const std::scoped_lock lock(handlerMutex);
        return handlerStop;
    }();
    if (!stop.request_stop())
        return FALSE;
    // A console that closes ends the process as soon as this returns, and after some seconds anyway.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

} // namespace

struct Interruption::State {};

Interruption::Interruption()
{
    const std::scoped_lock lock(handlerMutex);
    handlerStop = stop_;
    SetConsoleCtrlHandler(noteConsoleEvent, TRUE);
}

Interruption::~Interruption()
{
    if (stop_.stop_requested())
        TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
    SetConsoleCtrlHandler(noteConsoleEvent, FALSE);
}

} // namespace terrane
