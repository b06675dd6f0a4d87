#pragma once

#include "export/job.hpp"

#include <array>

namespace terrane {

extern const ExportFormat minecraftExport, luantiExport, sponge2Export, sponge3Export, litematicExport, structureExport,
    voxExport, mtsExport, glbExport, heightmapExport;
/// Formats are offered to users in this order. Each is declared above, and defined in its own file.
inline constexpr std::array allExportFormats{&minecraftExport, &luantiExport,    &sponge2Export, &sponge3Export,
                                             &litematicExport, &structureExport, &voxExport,     &mtsExport,
                                             &glbExport,       &heightmapExport};

/// Returns the folder in a save that has the Overworld's `region`.
std::filesystem::path overworldFolderIn(Release release);
/// Writes level.dat, and the files to which later releases have moved parts of it.
void writeLevelDat(ExportJob& job);
void writeCopyOfSave(ExportJob& job, const BaseSave& save);

} // namespace terrane
