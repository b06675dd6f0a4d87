#include "base/profiler.hpp"

#include <atomic>
#include <fstream>
#include <mutex>
#include <utility>

namespace terrane {
namespace {

struct Counters {
    std::atomic<std::int64_t> calls;
    std::atomic<Clock::rep> ticks;
};

std::array<Counters, zoneNames.size()> counters;
std::atomic<bool> tracing;
thread_local std::optional<TracedPlace> placeOfWork;

struct Trace {
    std::mutex mutex;
    std::filesystem::path path;
    std::ofstream file;
    Clock::time_point origin;
};

Trace& trace()
{
    static Trace instance;
    return instance;
}

void record(Zone zone, Clock::time_point start, Clock::duration length, std::optional<TracedPlace> place)
{
    using Microseconds = std::chrono::duration<double, std::micro>;
    static std::atomic<int> threadCount;
    thread_local const int thread = ++threadCount;
    const std::scoped_lock lock(trace().mutex);
    trace().file << ",\n{\"ph\":\"X\",\"pid\":1,\"name\":\"" << zoneNames[std::to_underlying(zone)] << R"(","tid":)"
                 << thread << R"(,"ts":)" << Microseconds(start - trace().origin).count() << R"(,"dur":)"
                 << Microseconds(length).count();
    if (place)
        trace().file << R"(,"args":{"x":)" << place->x << R"(,"z":)" << place->z << R"(,"step":)" << place->step << '}';
    trace().file << '}';
}

} // namespace

ProfileScope::~ProfileScope()
{
    const Clock::duration length = Clock::now() - start_;
    Counters& totals = counters[std::to_underlying(zone_)];
    totals.calls.fetch_add(1, std::memory_order_relaxed);
    totals.ticks.fetch_add(length.count(), std::memory_order_relaxed);
    if (tracing)
        record(zone_, start_, length, place_ ? place_ : placeOfWork);
}

TracedWork::TracedWork(TracedPlace place) : outer_(std::exchange(placeOfWork, place)) {}

TracedWork::~TracedWork()
{
    placeOfWork = outer_;
}

ZoneTotals zoneTotals(Zone zone)
{
    const Counters& totals = counters[std::to_underlying(zone)];
    return {totals.calls, Clock::duration(totals.ticks)};
}

Result<> startTrace(const std::filesystem::path& file)
{
    const std::scoped_lock lock(trace().mutex);
    trace().path = file;
    // Writing into the old file would change it under its other names too.
    if (std::error_code ignored; std::filesystem::is_regular_file(std::filesystem::symlink_status(file, ignored)))
        std::filesystem::remove(file, ignored);
    trace().file.open(file);
    if (!trace().file)
        return failure(ErrorCode::Io, "cannot write the trace {}: {}", file.string(),
                       std::generic_category().message(errno));
    trace().file.precision(1);
    trace().file << std::fixed
                 << R"({"traceEvents":[{"ph":"M","pid":1,"name":"process_name","args":{"name":"terrane"}})";
    trace().origin = Clock::now();
    tracing = true;
    return {};
}

Result<> finishTrace()
{
    if (!tracing.exchange(false))
        return {};
    const std::scoped_lock lock(trace().mutex);
    trace().file << "\n]}\n";
    trace().file.close();
    if (!trace().file)
        return failure(ErrorCode::Io, "cannot finish the trace {}; the disk may be full", trace().path.string());
    return {};
}

} // namespace terrane
