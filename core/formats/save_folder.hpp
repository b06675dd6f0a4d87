#pragma once

#include "formats/region_file.hpp"

#include <map>
#include <vector>

namespace terrane {

/// A Java Edition save, which is only ever read.
struct SaveFolder {
    struct Location {
        std::string dimension;
        std::array<double, 3> position;
        double yaw = 0;
    };

    /// `source` is the folder, or the zip archive that the folder was unpacked from.
    std::filesystem::path source, folder;
    std::string name, release;
    /// The data version is 0 if the save has no level.dat.
    int dataVersion = 0;
    std::optional<Location> player, spawn;
    /// Maps each dimension to its region folder. The keys are overworld, nether, end, and the ids of any others.
    std::map<std::string, std::filesystem::path> dimensions;

    /// Whether a path is a level.dat, a folder with a level.dat or regions, or a zipped save. Opening may still fail.
    static bool resembles(const std::filesystem::path& path);
    /// Returns the folder of a level.dat, and any other path as it is.
    static std::filesystem::path sourceOf(const std::filesystem::path& path);
    enum class Role : std::uint8_t {
        /// The game does not use the file, so it is probably someone's document.
        None,
        /// The game writes the file, as it does land and players.
        State,
        /// The game reads the file, but a user may have made it, as with an icon or a data pack.
        Accessory,
    };
    /// Classifies a file by its path relative to a save's folder.
    static Role roleOf(const std::filesystem::path& file);
    /// Takes the folder, its level.dat, or a zip archive, which is unpacked in `cacheFolder`.
    explicit SaveFolder(const std::filesystem::path& path, const std::filesystem::path& cacheFolder = {});

    /// Returns the key in `dimensions` for a name that a user typed; throws if there is no such dimension.
    std::string dimensionNamed(std::string_view typed) const;
    /// Returns the lowest and highest y of the sections in a sample of a dimension's chunks, if they have any.
    std::optional<std::pair<int, int>> heightOf(const std::string& dimension) const;
};

/// Returns a dimension's full id, such as minecraft:the_nether for "nether".
std::string dimensionIdOf(std::string_view typed);

/// Returns a folder's region files, except empty ones.
std::map<RegionFile::Position, std::filesystem::path> regionsIn(const std::filesystem::path& folder);

/// Throws if a file that begins with `start` is a Bedrock level.dat or structure.
void rejectBedrock(std::string_view start);

} // namespace terrane
