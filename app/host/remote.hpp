#pragma once

#include "host/helper.hpp"
#include "host/plugin_file.hpp"

namespace terrane {

/// Loads a file in a helper process, and tries out its cache backends there. Each of its generators will start a helper
/// of its own. `tryGenerators` also has them make a tile now, for a file that is about to be loaded into the host.
Result<std::vector<Offer>> loadInHelper(const std::shared_ptr<const PluginFile>& file, bool tryGenerators,
                                        HelperLimits limits, const std::stop_token& stop);

} // namespace terrane
