#pragma once

#include "host/helper.hpp"
#include "host/plugin_file.hpp"

namespace terrane {

/// Loads a file in a helper process, and tries out its cache backends there. `tryGenerators` has them make a tile too,
/// for a file that is about to be loaded into the host.
Result<std::vector<Offer>> loadInHelper(const PluginFile& file, bool tryGenerators, HelperLimits limits,
                                        const std::stop_token& stop);

/// Makes each instance of one of a file's generators run in a helper of its own.
void isolate(GeneratorType& type, std::shared_ptr<const PluginFile> file, DependencyDigests dependencies,
             HelperLimits limits);

} // namespace terrane
