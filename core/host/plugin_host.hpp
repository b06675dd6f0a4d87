#pragma once

#include "host/helper.hpp"
#include "host/paths.hpp"
#include "host/plugin_file.hpp"
#include "host/plugins.hpp"
#include "system/folder_watcher.hpp"

#include <set>

namespace terrane {

struct Isolation {
    /// Runs every generator in this process, for a debugger.
    bool inProcess = false;
    HelperLimits limits = {};
    /// Keeps even the shipped generators out of this process.
    bool includesShipped = false;
};

/// Loads the plugins in some folders, and follows their changes. A plugin that fails is listed with the reason, and
/// affects no other. One thread at a time may use it.
class PluginHost {
public:
    enum class Loading : std::uint8_t {
        Everything,
        /// Loads only loaders at first, so that a command starts quickly, and a script that hangs delays only those who
        /// need it.
        OnDemand,
        /// Works likewise, and runs no isolated script in this process even to describe it.
        Minimal,
    };
    /// Where two folders have the same version of a plugin, the earlier one wins.
    PluginHost(std::span<const std::filesystem::path> folders, HostPaths paths, Isolation isolation = {},
               Loading loading = Loading::Everything);

    /// Loads the files that seem to hold a plugin, or all files if those do not. `name` is an id, or "id@version".
    void load(std::string_view name);
    void loadShipped();
    void loadEverything();
    void controlStartsWith(StartControl control);
    /// Looks in more folders, after the present ones.
    void addFolders(std::span<const std::filesystem::path> folders);

    /// Loads what is new or changed, and drops what is gone. Returns whether that made a difference.
    bool rescan(const std::stop_token& stop = {});
    std::span<const std::filesystem::path> folders() const { return folders_; }
    const HostPaths& paths() const { return paths_; }
    /// Returns the folders in which a change may call for a rescan.
    const FolderWatcher::Folders& watched() const { return watched_; }

    const Plugins& plugins() const { return plugins_; }
    const GeneratorCatalogue& generators() const { return plugins_.generators; }
    const CacheBackends& cacheBackends() const { return plugins_.cacheBackends; }

private:
    struct Build {
        std::shared_ptr<const PluginFile> file;
        std::vector<PluginDescriptor> descriptors;
        DependencyDigests dependencies{};
    };
    /// The inputs of a load that failed. The load is repeated once they differ, or after `retryAfter`.
    struct FailedLoad {
        std::uint64_t digest = 0, stamp = 0;
        DependencyDigests dependencies{};
        /// A slow load is too costly to repeat with the same inputs, so its time never comes.
        std::chrono::steady_clock::time_point retryAfter{};
    };

    struct Entry {
        std::filesystem::path path;
        /// The last build of the file that loaded. It may be null.
        std::shared_ptr<const Build> build;
        /// Why the file's present bytes did not load.
        std::optional<Error> error;
        FailedLoad failedLoad{};
        /// The file's present bytes, if they could be read.
        std::shared_ptr<const PluginFile> file{};
        /// This is what `stampOf` gave before they were read.
        std::uint64_t stamp = 0;
        bool isSkipped = false;
    };

    std::vector<std::filesystem::path> listFiles(std::vector<PluginRecord>& records);
    Entry refresh(const std::filesystem::path& path, std::shared_ptr<const PluginFile> loader,
                  const std::stop_token& stop) const;
    Entry load(const Entry* old, const std::filesystem::path& path, const std::shared_ptr<const PluginFile>& file,
               std::uint64_t stamp, const std::stop_token& stop) const;
    static std::set<std::filesystem::path> partsOf(std::span<const Entry> entries);
    Build loadBuild(const std::shared_ptr<const PluginFile>& file, bool shipped, const Build* earlier,
                    const std::stop_token& stop) const;
    void watchSourcesOf(const Entry& entry);
    bool scan(const std::stop_token& stop);
    bool isRuledOutByName(const std::filesystem::path& path) const;
    bool isWanted(const std::filesystem::path& path, const PluginFile& file) const;
    bool isShipped(const std::filesystem::path& file) const;
    void preferNamesakes(std::vector<Entry>& entries) const;
    void addToPlugins(const Entry& entry, Plugins& plugins) const;

    std::vector<std::filesystem::path> folders_;
    HostPaths paths_;
    Isolation isolation_;
    Loading loading_;
    StartControl startControl_ = GeneratorType().startControl;
    /// This is true from the first rescan on, when files may have changed.
    bool rescanning_ = false;
    /// The ids that have been asked for. It has no value once everything is loaded.
    std::optional<std::set<std::string>> wanted_;
    bool wantsShipped_ = false;
    /// The files that are not wanted yet, with their bytes if those had to be read.
    std::map<std::filesystem::path, std::shared_ptr<const PluginFile>> skipped_;
    std::vector<Entry> entries_;
    FolderWatcher::Folders watched_;
    Plugins plugins_;
};

} // namespace terrane
