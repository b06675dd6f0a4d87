#include "base/folder_watcher.hpp"

#include "base/process.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace terrane {
namespace {

/// Not QFileSystemWatcher: it ignores a file being closed, which is the only sign from a linker that writes by mmap.
class Notifier {
public:
    /// True if one of them was not watched before, so that changes in it may have been missed.
    bool watch(const FolderWatcher::Folders& folders)
    {
        constexpr std::uint32_t events =
            IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR;
        std::set<int> watches;
        for (std::filesystem::path folder : folders) {
            int watch = -1;
            // One that is missing is awaited from the nearest above it.
            while ((watch = inotify_add_watch(changes_.number(), folder.c_str(), events)) < 0 &&
                   folder.has_relative_path())
                folder = folder.parent_path();
            watches.insert(watch);
        }
        for (const int old : watches_)
            if (!watches.contains(old))
                inotify_rm_watch(changes_.number(), old);
        const bool added = !std::ranges::includes(watches_, watches);
        watches_ = std::move(watches);
        return added;
    }

    /// Returns after a change and a short quiet, or after `interrupt`.
    void await() const
    {
        constexpr int quietMilliseconds = 25;
        const auto changed = [this](int patience) {
            std::array<pollfd, 2> watched{{{changes_.number(), POLLIN, 0}, {interruption_.number(), POLLIN, 0}}};
            std::array<char, 1 << 14> ignored;
            return poll(watched.data(), watched.size(), patience) > 0 && watched[1].revents == 0 &&
                   read(changes_.number(), ignored.data(), ignored.size()) > 0;
        };
        changed(-1);
        const auto latest = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
        while (changed(quietMilliseconds) && std::chrono::steady_clock::now() < latest) {
        }
    }

    void interrupt() const { eventfd_write(interruption_.number(), 1); }

private:
    Descriptor changes_{inotify_init1(IN_CLOEXEC | IN_NONBLOCK)};
    Descriptor interruption_{eventfd(0, EFD_CLOEXEC)};
    std::set<int> watches_;
};

} // namespace

FolderWatcher::FolderWatcher(Look look)
    : thread_([look = std::move(look), notifier = Notifier()](const std::stop_token& stop) mutable {
          const std::stop_callback interrupt(stop, [&] { notifier.interrupt(); });
          while (!stop.stop_requested())
              if (!notifier.watch(look(stop)))
                  notifier.await();
      })
{
}

} // namespace terrane
