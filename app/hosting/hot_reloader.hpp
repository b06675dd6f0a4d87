#pragma once

#include "host/plugin_host.hpp"
#include "hosting/project_builder.hpp"

namespace terrane {

/// Builds the projects in a host's folders, and rescans the host, whenever their files change. Nothing else may use the
/// host meanwhile. The listeners are called on background threads.
class HotReloader {
public:
    HotReloader(PluginHost& host, std::function<void(const Plugins&)> reloaded, ProjectWatcher::Listener built,
                const Warn& warn = {})
        : projects_(ProjectWatcher::within({std::from_range, host.folders()}, host.paths(), std::move(built), warn)),
          plugins_(
              [&host, reloaded = std::move(reloaded)](const std::stop_token& stop) {
                  if (host.rescan(stop) && !stop.stop_requested())
                      reloaded(host.plugins());
                  return host.watched();
              },
              warn)
    {
    }

private:
    ProjectWatcher projects_;
    FolderWatcher plugins_;
};

} // namespace terrane
