#pragma once

#include "generate/generator_type.hpp"
#include "lod/cache_choice.hpp"

#include <filesystem>

namespace terrane {

/// One plugin that was found, or one file or folder that should have held some.
struct PluginRecord {
    std::string id, kind, name;
    std::uint32_t version = 0;
    std::filesystem::path path;
    std::optional<Error> error;
};

/// Loads every library in some folders. One that fails is listed with the reason, and affects no other.
class PluginHost {
public:
    /// Where two folders have the same version of a plugin, the earlier one wins.
    explicit PluginHost(std::span<const std::filesystem::path> folders);

    /// `extra`, then those in TERRANE_PLUGIN_PATH, the user's own, and the one that ships with the program.
    static std::vector<std::filesystem::path> searchPath(std::vector<std::filesystem::path> extra = {});

    const GeneratorCatalogue& generators() const { return generators_; }
    const CacheBackends& cacheBackends() const { return cacheBackends_; }
    std::span<const PluginRecord> records() const { return records_; }

private:
    void load(const std::filesystem::path& file);
    Result<> admit(Plugin plugin);

    GeneratorCatalogue generators_;
    CacheBackends cacheBackends_;
    std::vector<PluginRecord> records_;
};

} // namespace terrane
