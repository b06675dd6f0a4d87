#pragma once

#include "host/helper.hpp"
#include "host/paths.hpp"
#include "host/plugin_file.hpp"

namespace terrane {

/// A plugin file, and how to start helpers for it.
struct IsolatedFile {
    std::shared_ptr<const PluginFile> file;
    HostPaths paths;
    HelperLimits limits;

    /// Loads the file in a helper, and tries out its cache backends there. `tryGenerators` has each generator make some
    /// tiles too, for a file that is about to be loaded into the host. Throws if the file does not load.
    std::vector<PluginDescriptor> describe(bool tryGenerators, const std::stop_token& stop) const;
    /// Makes each instance of one of the file's generators run in a helper of its own.
    void isolate(GeneratorType& type, const DependencyDigests& dependencies) const;
};

} // namespace terrane
