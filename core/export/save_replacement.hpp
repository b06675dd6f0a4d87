// Puts a new save in the place of an old one, and deletes nothing but the game's own files. Failures throw Exception.
#pragma once

#include "export/job.hpp"

namespace terrane {

/// The file that marks a folder as a save whose shards are still being written.
inline constexpr std::string_view shardManifestName = ".terrane-shards.json";

/// Lists everything but folders, recursively and relative to `folder`. Links are not followed.
std::vector<std::filesystem::path> filesBelow(const std::filesystem::path& folder);

/// Returns whether a folder is the one in which Minecraft or Luanti keeps all its worlds.
bool holdsWorlds(const std::filesystem::path& folder);
/// Throws unless the target is missing, is empty, or is a save that the request replaces.
void requireReplaceableSave(const std::filesystem::path& target, const ExportRequest& request);
/// Moves `job.file` to the target in one step. The old save's other files stay where they are.
void replaceSave(ExportJob& job, const std::filesystem::path& target);

} // namespace terrane
