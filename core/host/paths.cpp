#include "host/paths.hpp"

#include "system/conventions.hpp"
#include "system/files.hpp"
#include "system/program.hpp"

namespace terrane {

namespace fs = std::filesystem;

HostPaths HostPaths::within(const fs::path& installed)
{
    const auto [home, data, cache, temporary, settings] = userFolders();
    const fs::path shared = installed / "share" / "terrane";
    return {.helper = installed / "bin" / std::format("terrane-helper{}", conventions().programExtension),
            .shippedPlugins = installed / "lib" / "terrane" / "plugins",
            .userPlugins = fullPath(data / "plugins"),
            .cache = cache,
            .temporary = temporary,
            .sdk = SdkPaths::within(installed),
            .library = {fullPath(data / "library"), shared / "library"},
            .defaultCacheBackend = "files",
            .scripts = {fullPath(data / "scripts"), shared / "scripts"},
            .home = home,
            .shippedFiles = {{"void", "flat"}, {"files", "lodcache"}, {"sqlite", "lodcache"}},
            .shippedLoader = "lua"};
}

std::vector<fs::path> pluginSearchPath(const HostPaths& paths, std::vector<fs::path> extra)
{
    extra.append_range(foldersInVariable("TERRANE_PLUGIN_PATH"));
    extra.push_back(paths.userPlugins);
    extra.push_back(paths.shippedPlugins);
    return extra;
}

} // namespace terrane
