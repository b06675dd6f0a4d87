#pragma once

// What the folder watchers of all systems have in common.

#include "system/folder_watcher.hpp"

#include <chrono>
#include <memory>

namespace terrane {

/// Returns after a change and a short quiet. `changed` waits for at most some milliseconds, or without end for -1.
void awaitQuiet(const auto& changed, bool polls)
{
    constexpr int quietMilliseconds = 25;
    constexpr int pollingMilliseconds = 2000;
    changed(polls ? pollingMilliseconds : -1);
    const auto latest = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
    while (changed(quietMilliseconds) && std::chrono::steady_clock::now() < latest) {
    }
}

template <class Notifier>
std::jthread watchWith(std::shared_ptr<Notifier> notifier, FolderWatcher::Scan scan)
{
    return std::jthread([scan = std::move(scan), notifier = std::move(notifier)](const std::stop_token& stop) {
        const std::stop_callback interrupt(stop, [&] { notifier->interrupt(); });
        while (!stop.stop_requested())
            if (!notifier->watch(scan(stop)))
                notifier->await();
    });
}

} // namespace terrane
