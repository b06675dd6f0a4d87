#pragma once

#include "host/plugin_host.hpp"
#include "host/project_builder.hpp"

namespace terrane {

/// Hot reload: builds the projects in a host's folders and rescans it whenever their files change. It takes the host
/// over while it lives, and calls the listeners on threads of its own.
class Workshop {
public:
    Workshop(PluginHost& host, std::function<void(const Plugins&)> reloaded, ProjectWatcher::Listener built,
             const FolderWatcher::Warn& warn = {})
        : projects_(ProjectWatcher::within({std::from_range, host.folders()}, std::move(built), warn)),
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
