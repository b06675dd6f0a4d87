#pragma once

#include "base/result.hpp"

#include <terrane/plugin.h>

#include <memory>
#include <span>
#include <vector>

namespace terrane {

/// What a library's entry point is given.
const TerraneHost& hostTable();

/// One plugin of a loaded library, with its description checked and copied.
struct Plugin {
    /// `kind` has the revision too, as in "generator/1".
    std::string kind, id, name, description;
    std::uint32_t version = 0;
    /// Keeps the library loaded.
    std::shared_ptr<const void> table;
    /// Of the library's bytes.
    std::uint64_t libraryDigest = 0;
};

/// Checks what an entry point returned. `owner` unloads the library when the last of its plugins is gone.
Result<std::vector<Plugin>> readLibrary(const TerraneLibrary* library, const std::shared_ptr<const void>& owner,
                                        std::span<const std::byte> file);

/// Whether text is spelled as ids and setting keys must be.
bool isPluginId(std::string_view text);

/// A plugin may leave any text null.
inline std::string textOf(const char* text)
{
    return text ? text : "";
}

} // namespace terrane
