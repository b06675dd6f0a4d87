#pragma once

#include "export/job.hpp"

/// In the order in which they are offered. Each is defined in its format's file.
#define TERRANE_EXPORT_FORMATS                                                                                         \
    minecraftExport, sponge2Export, sponge3Export, litematicExport, structureExport, voxExport, mtsExport, glbExport,  \
        heightmapExport

namespace terrane {

extern const ExportFormat TERRANE_EXPORT_FORMATS;

// Parts of a Minecraft save.
/// Returns the folder in a save that has the Overworld's `region`.
std::filesystem::path overworldFolderIn(Release release);
/// Also writes the files that later releases have moved parts of it to.
void writeLevelDat(ExportJob& job);
void writeCopyOfSave(ExportJob& job, const std::filesystem::path& save);

} // namespace terrane
