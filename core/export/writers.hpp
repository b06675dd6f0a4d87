// Each writes `job.file` in one format, and aborts if it cannot. export.cpp lists them.
#pragma once

#include "export/job.hpp"

namespace terrane {

void writeMinecraftSave(ExportJob& job);
void writeSponge(ExportJob& job, int version);
void writeVox(ExportJob& job);
void writeMts(ExportJob& job);
void writeGlb(ExportJob& job);
void writeHeightmap(ExportJob& job);

// Parts of the first.
void writeLevelDat(const ExportJob& job);
void writeCopyOfSave(ExportJob& job, const std::filesystem::path& save);

} // namespace terrane
