#include "base/parallel.hpp"
#include "support/checks.hpp"

#include <atomic>
#include <future>
#include <latch>
#include <numeric>
#include <set>

using namespace terrane;
using namespace terrane::testing;

BOOST_AUTO_TEST_SUITE(executor_suite)

BOOST_AUTO_TEST_CASE(a_group_of_one_keeps_the_order_and_waits_for_tasks_that_its_tasks_post)
{
    std::vector<int> order;
    {
        TaskGroup group(Executor(4));
        for (int number = 0; number < 999; ++number)
            group.post([&, number] {
                order.push_back(number);
                if (number == 998)
                    group.post([&] { order.push_back(999); });
            });
        group.wait();
    }
    BOOST_TEST(std::ranges::equal(order, std::views::iota(0, 1000)));
}

BOOST_AUTO_TEST_CASE(a_stuck_group_holds_up_no_other_and_runs_no_more_than_its_width)
{
    const Executor executor(2);
    std::latch stuck(2);
    std::latch released(1);
    std::atomic<int> started = 0;
    TaskGroup slow(executor, 2);
    for (int task = 0; task < 5; ++task)
        slow.post([&] {
            if (++started <= 2)
                stuck.count_down();
            released.wait();
        });
    stuck.wait();
    // Each of the two items waits for the other, so this ends only if it gets a second thread.
    std::latch meeting(2);
    BOOST_TEST(parallelFor(2, executor, [&](std::size_t) { meeting.arrive_and_wait(); }).has_value());
    BOOST_TEST(started == 2);
    released.count_down();
    slow.wait();
    BOOST_TEST(started == 5);
}

BOOST_AUTO_TEST_CASE(loops_reuse_the_pools_threads)
{
    const Executor executor(3);
    std::atomic<int> newThreads = 0;
    for (int loop = 0; loop < 50; ++loop) {
        std::latch meeting(3);
        valueOrThrow(parallelFor(3, executor, [&](std::size_t) {
            thread_local bool isKnown = false;
            newThreads += std::exchange(isKnown, true) ? 0 : 1;
            meeting.arrive_and_wait();
        }));
    }
    BOOST_TEST(newThreads == 3);
}

BOOST_AUTO_TEST_CASE(only_the_last_debounced_task_runs_and_closing_drops_it)
{
    std::atomic<int> replaced = 0;
    std::promise<void> last;
    TaskGroup group(Executor(1));
    group.postDebounced(std::chrono::hours(1), [&] { ++replaced; });
    group.postDebounced(std::chrono::milliseconds(1), [&] { last.set_value(); });
    last.get_future().wait();
    TaskGroup(Executor(1)).postDebounced(std::chrono::hours(1), [&] { ++replaced; });
    BOOST_TEST(replaced == 0);
}

BOOST_AUTO_TEST_CASE(an_error_keeps_its_code_across_threads_and_exceptions)
{
    const std::stop_source stop;
    stop.request_stop();
    const JobControl job{Executor(2), {}, stop.get_token()};
    const auto codeOf = [&](const std::function<void()>& fail) {
        return parallelFor(4, job.executor, [&](std::size_t) { fail(); }).error().code;
    };
    BOOST_TEST((codeOf([&] { job.report(0); }) == ErrorCode::Cancelled));
    BOOST_TEST((codeOf([] { valueOrThrow(Result<>(failure(ErrorCode::Busy, "locked"))); }) == ErrorCode::Busy));
    BOOST_TEST((codeOf([] { throw std::bad_alloc(); }) == ErrorCode::TooLarge));
    BOOST_TEST((codeOf([] { std::ignore = std::filesystem::file_size(""); }) == ErrorCode::Io));
}

BOOST_AUTO_TEST_SUITE_END()
