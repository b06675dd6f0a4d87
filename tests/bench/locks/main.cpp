// Loads a 16 km view with 16 workers and an empty cache, and prints the percentage of the workers' CPU time during
// which they held any mutex. It stands in for the C library's functions, and so is a program of its own.

#include "session/session.hpp"
#include "support/terrain.hpp"
#include "system/files.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>
#include <iostream>

namespace {

std::atomic<std::int64_t> heldTime, workTime, holds;
thread_local bool isWorker;
thread_local int depth;
thread_local std::int64_t heldSince, countedUntil;

/// CPU time leaves out the waits of a thread that has no core, so the result holds for a machine with more cores.
std::int64_t nanosecondsOfThread()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

void noteTaken()
{
    if (depth++ == 0)
        heldSince = isWorker ? nanosecondsOfThread() : 0;
}

void noteReleased()
{
    const bool isOutermost = depth == 1;
    depth = std::max(depth - 1, 0);
    if (isOutermost && heldSince != 0) {
        const std::int64_t now = nanosecondsOfThread();
        heldTime += now - heldSince;
        workTime += now - std::exchange(countedUntil, now);
        ++holds;
    }
}

/// The name comes from a lambda, so that each function gets its own variable.
template <class Tag, class... Arguments>
int callOriginal(Tag name, Arguments... arguments)
{
    static std::atomic<void*> original;
    if (original == nullptr)
        original = dlsym(RTLD_NEXT, name());
    return reinterpret_cast<int (*)(Arguments...)>(original.load())(arguments...);
}

/// Returns what measuring adds to one hold.
double overheadOfHold()
{
    constexpr int rounds = 100'000;
    isWorker = true;
    for (int round = 0; round < rounds; ++round) {
        noteTaken();
        noteReleased();
    }
    isWorker = false;
    holds = workTime = 0;
    return static_cast<double>(heldTime.exchange(0)) / rounds;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): The C library's names are reserved.
extern "C" int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept
{
    const int status = callOriginal([] { return "pthread_mutex_lock"; }, mutex);
    noteTaken();
    return status;
}

extern "C" int pthread_mutex_unlock(pthread_mutex_t* mutex) noexcept
{
    noteReleased();
    return callOriginal([] { return "pthread_mutex_unlock"; }, mutex);
}

extern "C" int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex)
{
    noteReleased();
    const int status = callOriginal([] { return "pthread_cond_wait"; }, condition, mutex);
    noteTaken();
    return status;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

int main() // NOLINT(bugprone-exception-escape)
{
    using namespace terrane;
    using namespace terrane::testing;
    const double overhead = overheadOfHold();
    // The workers are the threads that report progress.
    const auto noteWorker = [mainThread = std::this_thread::get_id()] {
        isWorker = std::this_thread::get_id() != mainThread;
    };
    const TemporaryFolder scratch(hostPaths().temporary / "terrane-locks-");
    const auto session =
        valueOrThrow(Session::start(valueOrThrow(World::create(scratch.path() / "world", recipeOf("terrain"))),
                                    shippedPlugins().plugins(), Executor(16), {noteWorker, [](const Error&) {}}));

    session->streamer().setFocus({.position = {0, 100, 0}, .distance = 16384});
    while (session->streamer().waitForUpdates())
        session->streamer().takeUpdates(1 << 20);

    const double measuring = overhead * static_cast<double>(holds);
    const auto total = static_cast<double>(workTime);
    std::cout << 100 * (static_cast<double>(heldTime) - measuring) / (total - 2 * measuring) << '\n';
}
