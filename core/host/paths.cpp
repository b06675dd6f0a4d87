#include "host/paths.hpp"

#include "base/system.hpp"

#include <cstdlib>
#include <ranges>

namespace terrane {

namespace fs = std::filesystem;

namespace {

/// Returns Terrane's part of one of the XDG base folders. Returns "" if that depends on a home, and there is none.
fs::path userFolder(const char* variable, const fs::path& home, const char* belowHome)
{
    if (const fs::path chosen = environmentVariable(variable); chosen.is_absolute())
        return chosen / "terrane";
    return home.empty() ? "" : fullPath(home / belowHome / "terrane");
}

} // namespace

std::string environmentVariable(const char* name)
{
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): It is only changed before threads run.
    return value ? value : "";
}

HostPaths HostPaths::within(const fs::path& installed)
{
    const fs::path temporary = environmentVariable("TMPDIR");
    const fs::path home = environmentVariable("HOME");
    const fs::path data = userFolder("XDG_DATA_HOME", home.empty() ? "/" : home, ".local/share");
    return {.helper = installed / "bin/terrane-helper",
            .shippedPlugins = installed / "lib/terrane/plugins",
            .userPlugins = fullPath(data / "plugins"),
            .cache = userFolder("XDG_CACHE_HOME", home, ".cache"),
            .temporary = temporary.empty() ? "/tmp" : fullPath(temporary),
            .sdk = SdkPaths::within(installed),
            .library = {fullPath(data / "library"), installed / "share/terrane/library"},
            .defaultCacheBackend = "files",
            .scripts = {fullPath(data / "scripts"), installed / "share/terrane/scripts"},
            .home = home};
}

std::vector<fs::path> pluginSearchPath(const HostPaths& paths, std::vector<fs::path> extra)
{
    for (const auto folder : environmentVariable("TERRANE_PLUGIN_PATH") | std::views::split(':'))
        if (!folder.empty())
            extra.emplace_back(std::string_view(folder));
    extra.push_back(paths.userPlugins);
    extra.push_back(paths.shippedPlugins);
    return extra;
}

} // namespace terrane
