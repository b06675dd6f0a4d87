#pragma once

#include "export/job.hpp"

/// In the order in which they are offered. Each is defined in its format's file.
#define TERRANE_EXPORT_FORMATS                                                                                         \
    minecraftExport, sponge2Export, sponge3Export, voxExport, mtsExport, glbExport, heightmapExport

namespace terrane {

extern const ExportFormat TERRANE_EXPORT_FORMATS;

// Parts of a Minecraft save.
void writeLevelDat(const ExportJob& job);
void writeCopyOfSave(ExportJob& job, const std::filesystem::path& save);

} // namespace terrane
