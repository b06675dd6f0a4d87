// The files of a Luanti world, other than its map's content. Failures throw Exception.
#pragma once

#include "export/job.hpp"
#include "world/database.hpp"

namespace terrane {

/// Writes a new map.sqlite.
class LuantiMapFile {
public:
    explicit LuantiMapFile(const std::filesystem::path& file);

    /// Appends one map block to a list of records, which shards also store.
    static void appendRecord(std::string& records, glm::ivec3 position, std::string_view block);
    void add(std::string_view records);
    void finish() { database_.runScript("COMMIT"); }

private:
    Database database_;
};

/// Writes the files that make a folder a world: its settings, and a mod that places new players.
void writeLuantiSettings(ExportJob& job, const std::filesystem::path& folder, std::string_view game);

SaveFolder::Role roleInLuantiWorld(const std::filesystem::path& file);
SaveType::Content contentOfLuantiWorld(const std::filesystem::path& folder);
bool isOpenInLuanti(const std::filesystem::path& folder);

} // namespace terrane
