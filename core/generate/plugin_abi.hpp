#pragma once

#include "settings/settings.hpp"

#include <terrane/table.hpp>

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace terrane {

/// Returns the table that a library's entry point is given.
const TerraneHost& hostTable();

/// One plugin of a loaded library, with its description checked and copied.
struct Plugin {
    /// `kind` has the revision too, as in "generator/1".
    std::string kind, id, name, description;
    std::uint32_t version = 0;
    /// Points to the plugin's own table, and keeps its library loaded. It is null if the library is in another process.
    std::shared_ptr<const void> table;
    /// The hash of the library's bytes and those of the libraries that it links, or of a script's and its loader's.
    std::uint64_t digest = 0;
    /// Tells its author's builds apart, and stays the same across releases of Terrane. It is 0 for a shipped plugin,
    /// whose output never changes within a version.
    std::uint64_t sourceDigest = 0;
    std::filesystem::path file{};
    /// The folder that its data files are in.
    std::filesystem::path folder{};
    /// The other source files of a script.
    std::vector<std::filesystem::path> modules{};
    /// The host's folder for files that can be made again. It may be empty.
    std::filesystem::path cacheFolder{};

    bool isShipped() const { return sourceDigest == 0; }

    template <class Table>
    Table copyTable() const
    {
        return sdk::copyTable<Table>(table.get());
    }
};

/// Checks what an entry point returned. `owner` unloads the library when the last of its plugins is gone.
Result<std::vector<Plugin>> readLibrary(const TerraneLibrary* library, const std::shared_ptr<const void>& owner,
                                        std::uint64_t digest);

Result<SettingSpec> readSetting(const TerraneSetting* table);

std::uint64_t digestOf(std::string_view bytes, std::uint64_t seed = 0);

/// Returns whether text is spelled as ids and setting keys must be.
bool isPluginId(std::string_view text);

/// Returns whether text is spelled as a field's name must be.
bool isFieldName(std::string_view text);

/// A plugin may leave any text null.
inline std::string textOf(const char* text)
{
    return text ? text : "";
}

} // namespace terrane
