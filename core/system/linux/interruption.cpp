#include "system/interruption.hpp"

#include "system/linux/descriptor.hpp"

#include <sys/eventfd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <map>
#include <thread>

namespace terrane {
namespace {

/// These are global because a signal handler takes no argument of ours.
std::atomic<int> caughtSignal, alarmDescriptor;

void noteSignal(int number)
{
    caughtSignal = number;
    eventfd_write(alarmDescriptor, 1);
}

} // namespace

struct Interruption::State {
    Descriptor alarm{eventfd(0, EFD_CLOEXEC)};
    std::map<int, void (*)(int)> earlierHandlers;
    std::jthread listener;
};

Interruption::Interruption() : state_(std::make_unique<State>())
{
    // A signal handler may take no lock, so this thread makes the request for it.
    state_->listener = std::jthread([this, alarm = state_->alarm.number()] {
        for (eventfd_t count = 0; eventfd_read(alarm, &count) != 0 && errno == EINTR;) {
        }
        stop_.request_stop();
    });
    alarmDescriptor = state_->alarm.number();
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        if (action.sa_handler == SIG_IGN) // as under nohup
            continue;
        state_->earlierHandlers[number] = std::exchange(action.sa_handler, noteSignal);
        action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
        sigaction(number, &action, nullptr);
    }
}

Interruption::~Interruption()
{
    for (const auto& [number, handler] : state_->earlierHandlers)
        std::signal(number, handler);
    if (const int number = caughtSignal.exchange(0))
        std::raise(number);
    eventfd_write(state_->alarm.number(), 1);
}

} // namespace terrane
