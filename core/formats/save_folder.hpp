#pragma once

#include "base/default_paths.hpp"
#include "formats/region_file.hpp"

#include <map>
#include <vector>

namespace terrane {

/// A Java Edition save, which is only ever read.
struct SaveFolder {
    struct Spot {
        std::string dimension;
        std::array<double, 3> position;
        double yaw = 0;
    };

    /// `source` is the folder, or the zip archive that the folder was unpacked from.
    std::filesystem::path source, folder;
    std::string name, release;
    /// 0 if it has no level.dat.
    int dataVersion = 0;
    std::optional<Spot> player, spawn;
    /// The folders of regions. Minecraft's own are called overworld, nether and end, and any other by its id.
    std::map<std::string, std::filesystem::path> dimensions;

    /// Whether it is a level.dat, a folder that has one or has regions, or a zipped save. It may still be refused.
    static bool resembles(const std::filesystem::path& path);
    /// Returns the folder of a level.dat, and any other path as it is.
    static std::filesystem::path sourceOf(const std::filesystem::path& path);
    enum class Role : std::uint8_t {
        /// The game does not know it, so it is probably someone's document.
        None,
        /// The game writes it: land, players and the like.
        State,
        /// The game reads it, but a user may have made it: an icon, or a data pack.
        Accessory,
    };
    /// Tells what a file is by its path from a save's folder.
    static Role roleOf(const std::filesystem::path& file);
    /// Takes the folder, its level.dat, or a zip archive.
    explicit SaveFolder(const std::filesystem::path& path,
                        const std::filesystem::path& cacheFolder = defaultCacheFolder());

    /// Aborts if there is no such.
    std::string dimensionNamed(std::string_view typed) const;
    /// Returns the lowest and highest y of the sections in a sample of a dimension's chunks, if they have any.
    std::optional<std::pair<int, int>> heightOf(const std::string& dimension) const;
};

/// A folder's region files, without the empty ones.
std::map<RegionFile::Place, std::filesystem::path> regionsIn(const std::filesystem::path& folder);

/// Aborts, and says so, if a file that starts so is a Bedrock level.dat or structure.
void refuseBedrock(std::string_view start);

} // namespace terrane
