#pragma once

#include "edit/recipes.hpp"
#include "host/plugin_host.hpp"
#include "runtime/snapshot.hpp"

namespace terrane {

/// Loads plugins, and makes a world's snapshots with them. It is immutable, and failures throw Exception.
struct SnapshotSource {
    HostPaths paths;
    std::vector<std::filesystem::path> pluginFolders;
    Isolation isolation;
    std::size_t cacheBytes = 0;
    /// Any thread may call it.
    Warn warn{};

    std::shared_ptr<const Snapshot> ofFolder(const std::filesystem::path& folder) const;
    std::shared_ptr<const Snapshot> ofRecipe(const RecipeRequest& request, HeightRange height) const;

    struct Advance {
        std::shared_ptr<const Snapshot> snapshot;
        /// The blocks may differ in these areas, and nowhere else.
        std::vector<Area> changed;
    };
    /// Reads a stored world again. `restarts` loads and starts the generator again, even if the recipe is the same.
    Advance advance(const Snapshot& before, bool restarts) const;

    /// Returns null if the world has no cache, and also, with a warning, if it does not open.
    std::shared_ptr<LodCache> openCacheOf(const Snapshot& world) const;

private:
    /// Each search reads the folders anew, so it finds the build that is there now.
    Plugins pluginsWith(std::string_view name) const;
    std::shared_ptr<const Generator> start(const WorldState& state, const std::filesystem::path& folder) const;
};

} // namespace terrane
