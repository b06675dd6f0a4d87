// Writes stand-ins for the game and its data packs, which fixtures/pack_reader.cpp makes land from.
#pragma once

#include "support/packs.hpp"
#include "system/conventions.hpp"

namespace terrane::testing {

inline constexpr const char* packReaderFolder = FIXTURE_FOLDER "/game";
inline constexpr const char* groundFile = "data/example/ground.json";

inline FileSet packWithGround(int ground)
{
    return {{"pack.mcmeta", R"({"pack": {"pack_format": 61, "description": ""}})"},
            {groundFile, std::to_string(ground)}};
}

inline std::filesystem::path saveJar(const std::filesystem::path& jar, int ground, int dataVersion = 4189)
{
    FileSet files;
    files["version.json"] = std::format(R"({{"world_version": {}, "pack_version": {{"data": 61}}}})", dataVersion);
    files[groundFile] = std::to_string(ground);
    return saveZip(jar, files);
}

inline std::filesystem::path installedJar(const std::filesystem::path& home, const std::string& release)
{
    return minecraftFolder(home) / "versions" / release / (release + ".jar");
}

} // namespace terrane::testing
