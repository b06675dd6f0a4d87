#include "system/folder_watcher.hpp"

#include "system/linux/descriptor.hpp"
#include "system/records.hpp"
#include "system/watch_loop.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <optional>

namespace terrane {
namespace {

/// Wraps inotify. Unlike Qt's watcher, it sees a file being closed, the only sign from a linker that writes by mmap.
class Notifier {
public:
    explicit Notifier(Warn warn) : warn_(std::move(warn)) {}

    /// Returns true if a folder was not watched before, so that changes in it may have been missed.
    bool watch(const FolderWatcher::Folders& folders)
    {
        std::set<int> watches;
        polls_ = false;
        for (const std::filesystem::path& folder : folders)
            if (const int watch = addWatch(folder); watch >= 0)
                watches.insert(watch);
            else
                fallBackToPolling(folder, errno);
        for (const int old : watches_)
            if (!watches.contains(old))
                inotify_rm_watch(descriptor(), old);
        const bool added = !std::ranges::includes(watches_, watches);
        watches_ = std::move(watches);
        return added;
    }

    /// Returns after a change and a short quiet, or after `interrupt`.
    void await() const
    {
        // A file that was closed or moved into place is whole, so less quiet will do after that.
        constexpr int millisecondsAfterSave = 5;
        bool isSaved = false;
        const auto changed = [&](int timeout) {
            std::array<pollfd, 2> watched{{{descriptor(), POLLIN, 0}, {interruption_.number(), POLLIN, 0}}};
            if (poll(watched.data(), watched.size(), isSaved ? millisecondsAfterSave : timeout) <= 0 ||
                watched[1].revents != 0)
                return false;
            std::array<char, 1 << 14> bytes;
            const std::string_view events(bytes.data(),
                                          std::max<ssize_t>(read(descriptor(), bytes.data(), bytes.size()), 0));
            for (std::size_t at = 0; at < events.size();) {
                const auto event = recordAt<inotify_event>(events, at);
                isSaved = (event.mask & (IN_CLOSE_WRITE | IN_MOVED_TO)) != 0;
                at += sizeof(event) + event.len;
            }
            return !events.empty();
        };
        awaitQuiet(changed, polls_);
    }

    void interrupt() const { eventfd_write(interruption_.number(), 1); }

private:
    int descriptor() const { return changes_ ? changes_->number() : -1; }

    /// Returns a negative number and sets errno if the system refuses.
    int addWatch(std::filesystem::path folder)
    {
        constexpr std::uint32_t events =
            IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR;
        if (!changes_) {
            const int opened = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
            if (opened < 0)
                return opened;
            changes_.emplace(opened);
        }
        int watch = -1;
        // To see a missing folder appear, watch the nearest folder above it.
        while ((watch = inotify_add_watch(descriptor(), folder.c_str(), events)) < 0 &&
               (errno == ENOENT || errno == ENOTDIR) && folder.has_relative_path())
            folder = folder.parent_path();
        return watch;
    }

    void fallBackToPolling(const std::filesystem::path& folder, int error)
    {
        polls_ = true;
        if (const Warn warn = std::exchange(warn_, {}))
            warn(std::format("cannot watch {} ({}), so changes there take up to two seconds to show", folder.string(),
                             error == ENOSPC || error == EMFILE ? "a limit in fs.inotify is reached"
                                                                : std::generic_category().message(error)));
    }

    Warn warn_;
    std::optional<Descriptor> changes_;
    Descriptor interruption_{eventfd(0, EFD_CLOEXEC)};
    std::set<int> watches_;
    bool polls_ = false;
};

} // namespace

FolderWatcher::FolderWatcher(Scan scan, Warn warn)
    : thread_(watchWith(std::make_shared<Notifier>(std::move(warn)), std::move(scan)))
{
}

} // namespace terrane
