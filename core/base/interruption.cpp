#include "base/interruption.hpp"

#include <sys/eventfd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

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

Interruption::Interruption()
    : alarm_(eventfd(0, EFD_CLOEXEC)), listener_([this] {
          // A signal handler may take no lock, so this thread makes the request for it.
          for (eventfd_t count = 0; eventfd_read(alarm_.number(), &count) != 0 && errno == EINTR;) {
          }
          stop_.request_stop();
      })
{
    alarmDescriptor = alarm_.number();
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        if (action.sa_handler == SIG_IGN) // as under nohup
            continue;
        earlierHandlers_[number] = std::exchange(action.sa_handler, noteSignal);
        action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
        sigaction(number, &action, nullptr);
    }
}

Interruption::~Interruption()
{
    for (const auto& [number, handler] : earlierHandlers_)
        std::signal(number, handler);
    if (const int number = caughtSignal.exchange(0))
        std::raise(number);
    eventfd_write(alarm_.number(), 1);
}

} // namespace terrane
