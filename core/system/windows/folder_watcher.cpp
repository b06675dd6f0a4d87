#include "system/folder_watcher.hpp"

#include "system/files.hpp"
#include "system/watch_loop.hpp"
#include "system/windows/handle.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <ranges>

namespace terrane {
namespace {

/// Reports the changes in one folder to a completion port.
class Subscription {
public:
    Subscription(const std::filesystem::path& folder, bool isDeep, HANDLE port)
        : folder_(openExisting(folder, FILE_LIST_DIRECTORY, shareAll, FILE_FLAG_OVERLAPPED)), isDeep_(isDeep)
    {
        if (!folder_ || CreateIoCompletionPort(folder_.get(), port, 0, 0) == nullptr || !renew())
            throwError(ErrorCode::Io, "{}", describeError());
        identity_ = identityOf(folder);
    }
    Subscription(const Subscription&) = delete;
    Subscription& operator=(const Subscription&) = delete;
    ~Subscription()
    {
        // The system writes to this object until the request has ended.
        CancelIoEx(folder_.get(), &request_);
        while (isAnswered() == std::optional(false))
            Sleep(1);
    }

    bool isFor(const std::filesystem::path& folder, bool isDeep) const
    {
        return !hasFailed_ && isDeep == isDeep_ && identityOf(folder) == identity_;
    }

    /// Returns the relative paths that have changed since the last call. An empty path stands for any.
    std::vector<std::filesystem::path> takeChanges()
    {
        if (isAnswered() != std::optional(true))
            return {};
        DWORD size = 0;
        std::vector<std::filesystem::path> changed;
        if (GetOverlappedResult(folder_.get(), &request_, &size, FALSE) == FALSE || size == 0)
            changed.emplace_back();
        for (std::size_t at = 0, step = 1; at < size && step != 0; at += step) {
            const auto& change = reinterpret_cast<const FILE_NOTIFY_INFORMATION&>(buffer_[at]);
            changed.emplace_back(std::wstring_view(change.FileName, change.FileNameLength / sizeof(wchar_t)));
            step = change.NextEntryOffset;
        }
        hasFailed_ = !renew();
        return changed;
    }

private:
    /// Returns nothing if there is no request.
    std::optional<bool> isAnswered()
    {
        return hasFailed_ ? std::nullopt : std::optional(std::atomic_ref(request_.Internal).load() != STATUS_PENDING);
    }

    bool renew()
    {
        constexpr DWORD events = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                                 FILE_NOTIFY_CHANGE_ATTRIBUTES | FILE_NOTIFY_CHANGE_SIZE |
                                 FILE_NOTIFY_CHANGE_LAST_WRITE;
        request_ = {};
        return ReadDirectoryChangesW(folder_.get(), buffer_.data(), buffer_.size(), isDeep_ ? TRUE : FALSE, events,
                                     nullptr, &request_, nullptr) != FALSE;
    }

    Handle folder_;
    bool isDeep_, hasFailed_ = false;
    std::pair<std::uint64_t, std::uint64_t> identity_;
    OVERLAPPED request_{};
    alignas(DWORD) std::array<std::byte, 4096> buffer_{};
};

/// A folder cannot be renamed while one below it is open, so a tree is watched through its top alone.
class Notifier {
public:
    explicit Notifier(Warn warn) : warn_(std::move(warn)) {}

    /// Returns true if a folder was not watched before, so that changes in it may have been missed.
    bool watch(const FolderWatcher::Folders& folders)
    {
        const FolderWatcher::Folders before = std::exchange(wanted_, {});
        for (std::filesystem::path folder : folders | std::views::transform(realPath)) {
            // To see a missing folder appear, watch the nearest folder above it.
            for (std::error_code error; !is_directory(folder, error) && folder.has_relative_path();)
                folder = folder.parent_path();
            wanted_.insert(folder);
        }
        tops_.clear();
        for (const std::filesystem::path& folder : wanted_) {
            std::filesystem::path top = folder;
            while (seesBelow_ && top.has_relative_path() && wanted_.contains(top.parent_path()))
                top = top.parent_path();
            tops_[top] |= top != folder;
        }
        std::erase_if(subscriptions_, [this](const auto& entry) { return !isCurrent(entry.first, entry.second); });
        bool added = !std::ranges::includes(before, wanted_);
        polls_ = false;
        for (const auto& top : tops_)
            if (const Result<bool> isNew = attempt(
                    [&] { return subscriptions_.try_emplace(top.first, top.first, top.second, port_.get()).second; }))
                added |= *isNew;
            else
                fallBackToPolling(top.first, isNew.error());
        return added;
    }

    /// Returns after a change and a short quiet, or after `interrupt`.
    void await()
    {
        awaitQuiet([this](int timeout) { return changed(timeout); }, polls_);
    }

    void interrupt()
    {
        isInterrupted_ = true;
        PostQueuedCompletionStatus(port_.get(), 0, 0, nullptr);
    }

private:
    bool isCurrent(const std::filesystem::path& folder, const Subscription& subscription) const
    {
        const auto top = tops_.find(folder);
        return top != tops_.end() && subscription.isFor(folder, top->second);
    }

    bool takeChanges()
    {
        bool matters = false;
        for (auto& [top, subscription] : subscriptions_)
            for (const std::filesystem::path& path : subscription.takeChanges())
                matters |= !path.has_parent_path() || wanted_.contains(top / path.parent_path());
        return matters;
    }

    bool changed(int milliseconds)
    {
        // A folder that is itself moved away reports nothing, so that is checked for twice a second.
        constexpr int interval = 500;
        const auto latest = std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
        while (!isInterrupted_) {
            DWORD size = 0;
            ULONG_PTR key = 0;
            OVERLAPPED* request = nullptr;
            GetQueuedCompletionStatus(port_.get(), &size, &key, &request,
                                      milliseconds < 0 ? interval : std::min(milliseconds, interval));
            if (takeChanges())
                return true;
            if (milliseconds >= 0 && std::chrono::steady_clock::now() >= latest)
                return false;
            if (request == nullptr && milliseconds < 0 &&
                !std::ranges::all_of(
                    subscriptions_, [this](const auto& entry) { return isCurrent(entry.first, entry.second); }))
                return true;
        }
        return false;
    }

    void fallBackToPolling(const std::filesystem::path& folder, const Error& error)
    {
        polls_ = true;
        if (const Warn warn = std::exchange(warn_, {}))
            warn(std::format("cannot watch {} ({}), so changes there take up to two seconds to show", folder.string(),
                             error.message));
    }

    Warn warn_;
    /// Wine reports nothing from the folders that are already below a watched one.
    bool seesBelow_ = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") == nullptr;
    Handle port_ = requireHandle(CreateIoCompletionPort(INVALID_HANDLE_VALUE, nullptr, 0, 1));
    FolderWatcher::Folders wanted_;
    /// Says of each folder to open whether those below it matter.
    std::map<std::filesystem::path, bool> tops_;
    std::map<std::filesystem::path, Subscription> subscriptions_;
    bool polls_ = false;
    std::atomic<bool> isInterrupted_ = false;
};

} // namespace

FolderWatcher::FolderWatcher(Scan scan, Warn warn)
    : thread_(watchWith(std::make_shared<Notifier>(std::move(warn)), std::move(scan)))
{
}

} // namespace terrane
