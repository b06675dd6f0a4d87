#pragma once

#include <QString>

#include <filesystem>
#include <string>
#include <vector>

namespace terrane {

/// Keeps the settings in a file on Windows too, where they would go to the registry.
void chooseSettingsFolder();

/// Returns the default folder for new worlds.
std::filesystem::path worldsFolder();
/// Returns the folder of Minecraft's saves if there is one.
QString savesOrHomeFolder();
/// Returns a path in `worldsFolder` that does not exist yet.
std::filesystem::path unusedWorldFolder(std::string name = "New World");

/// Returns the worlds that were last opened, the latest first. Some may no longer exist.
std::vector<std::filesystem::path> recentWorlds();
void rememberWorld(const std::filesystem::path& folder);
/// Returns the file that holds a small picture of a world, for the start screen.
std::filesystem::path thumbnailOf(const std::filesystem::path& world);

} // namespace terrane
