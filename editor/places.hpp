#pragma once

#include <filesystem>
#include <optional>

namespace terrane {

/// Where new worlds go unless the user says otherwise.
std::filesystem::path worldsFolder();
/// A folder in there that does not exist yet.
std::filesystem::path unusedWorldFolder();

/// The world that the editor had open last, if it is still there.
std::optional<std::filesystem::path> lastWorld();
void rememberLastWorld(const std::filesystem::path& folder);

} // namespace terrane
