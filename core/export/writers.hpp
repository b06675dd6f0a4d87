#pragma once

#include "export/job.hpp"
#include "export/save_packs.hpp"

#include <array>

namespace terrane {

extern const ExportFormat minecraftExport, luantiExport, sponge2Export, sponge3Export, litematicExport, structureExport,
    voxExport, mtsExport, glbExport, heightmapExport;
/// Formats are offered to users in this order. Each is declared above, and defined in its own file.
inline constexpr std::array allExportFormats{&minecraftExport, &luantiExport,    &sponge2Export, &sponge3Export,
                                             &litematicExport, &structureExport, &voxExport,     &mtsExport,
                                             &glbExport,       &heightmapExport};

/// The dimension that a new save's land goes in.
struct SaveDimension {
    std::string id = "minecraft:overworld";
    HeightRange height{};

    static SaveDimension of(const Generator& generator);
    /// Returns the folder in a save that has its `region`.
    std::filesystem::path folderIn(Release release) const;
};

/// Writes level.dat, and the files to which later releases have moved parts of it.
void writeLevelDat(ExportJob& job, const SavePacks& packs);
void writeCopyOfSave(ExportJob& job, const BaseSave& save);

} // namespace terrane
