#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace terrane {

/// Where new worlds go unless the user says otherwise.
std::filesystem::path worldsFolder();
/// A folder in there that does not exist yet.
std::filesystem::path unusedWorldFolder(std::string name = "New World");

/// Those that the editor had open, the latest first. Some may be gone.
std::vector<std::filesystem::path> recentWorlds();
void rememberWorld(const std::filesystem::path& folder);

} // namespace terrane
