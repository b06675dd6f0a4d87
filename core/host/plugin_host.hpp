#pragma once

#include "base/folder_watcher.hpp"
#include "host/helper.hpp"
#include "host/plugin_file.hpp"
#include "stream/plugins.hpp"

namespace terrane {

struct Isolation {
    /// Runs every generator in this process, for a debugger.
    bool inProcess = false;
    HelperLimits limits = {};
    /// Its libraries are trusted to run in this process.
    std::filesystem::path shipped = shippedFolder();

    static std::filesystem::path shippedFolder();
};

/// Loads the plugins in some folders, and follows their changes. One that fails is listed with the reason, and affects
/// no other. One thread at a time.
class PluginHost {
public:
    enum class Loading : std::uint8_t {
        Everything,
        /// At first only what is shipped, and loaders. So a script that hangs holds up no one who has no use for it.
        OnDemand,
    };
    /// Where two folders have the same version of a plugin, the earlier one wins.
    explicit PluginHost(std::span<const std::filesystem::path> folders, Isolation isolation = {},
                        Loading loading = Loading::Everything);

    /// Loads the files that seem to hold a plugin, or all of them if those do not. `name` is an id, or "id@version".
    void need(std::string_view name);
    void needEverything();

    /// `extra`, then those in TERRANE_PLUGIN_PATH, the user's own, and the one that ships with the program.
    static std::vector<std::filesystem::path> searchPath(std::vector<std::filesystem::path> extra = {});

    static std::filesystem::path userFolder();

    /// Loads what is new or changed, and drops what is gone. False if that made no difference.
    bool rescan(const std::stop_token& stop = {});
    std::span<const std::filesystem::path> folders() const { return folders_; }
    /// Where a change may call for a rescan.
    const FolderWatcher::Folders& watched() const { return watched_; }

    const Plugins& plugins() const { return plugins_; }
    const GeneratorCatalogue& generators() const { return plugins_.generators; }
    const CacheBackends& cacheBackends() const { return plugins_.cacheBackends; }

private:
    struct Build {
        std::shared_ptr<const PluginFile> file;
        std::vector<Offer> offers;
        DependencyDigests dependencies{};
    };
    /// What a failed attempt to load a file was made on, to tell when another is worth making.
    struct Refusal {
        std::uint64_t digest = 0, stamp = 0;
        DependencyDigests dependencies{};
        /// One that took long is not repeated on the mere chance that its cause has passed.
        std::chrono::steady_clock::time_point retryAfter{};
    };

    struct Entry {
        std::filesystem::path path;
        /// The last that loaded. May be null.
        std::shared_ptr<const Build> build;
        /// Why the file's present bytes did not.
        std::optional<Error> error;
        Refusal refusal{};
    };

    std::vector<std::filesystem::path> listFiles(std::vector<PluginRecord>& records);
    Entry refresh(const std::filesystem::path& path, std::shared_ptr<const PluginFile> loader,
                  const std::stop_token& stop) const;
    Build load(const std::shared_ptr<const PluginFile>& file, bool shipped, const Build* earlier,
               const std::stop_token& stop) const;
    bool scan(const std::stop_token& stop);
    bool isWanted(const std::filesystem::path& path, const PluginFile& file) const;
    bool isShipped(const std::filesystem::path& file) const;
    static void admit(const Entry& entry, Plugins& plugins);

    std::vector<std::filesystem::path> folders_;
    Isolation isolation_;
    /// Whether files are being looked at again, after they may have changed.
    bool rescanning_ = false;
    /// The ids that have been asked for. Nothing once everything is loaded.
    std::optional<std::set<std::string>> wanted_;
    bool hasSkippedFiles_ = false;
    std::vector<Entry> entries_;
    FolderWatcher::Folders watched_;
    Plugins plugins_;
};

} // namespace terrane
