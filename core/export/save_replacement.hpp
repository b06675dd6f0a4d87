// Puts a new Minecraft save in the place of an old one, and deletes nothing but the game's own files. Failures throw
// Exception.
#pragma once

#include "export/job.hpp"

namespace terrane {

/// The file that marks a folder as a save whose shards are still being written.
inline constexpr std::string_view shardManifestName = ".terrane-shards.json";

/// Returns the paths of all that is no folder, from `folder`. Links are listed and not followed.
std::vector<std::filesystem::path> filesBelow(const std::filesystem::path& folder);

/// Refuses a target that is neither missing, nor empty, nor with `replaces` a save.
void requireReplaceableSave(const std::filesystem::path& target, bool replaces);
/// Moves `job.file` to the target in one step. The old save's other files stay where they are.
void replaceSave(ExportJob& job, const std::filesystem::path& target);

} // namespace terrane
