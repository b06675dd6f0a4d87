#pragma once

#include "formats/images/png.hpp"
#include "support/system.hpp"
#include "system/files.hpp"

#include <fstream>
#include <iterator>
#include <map>
#include <thread>

namespace terrane::testing {

inline std::string contentsOf(const std::filesystem::path& file)
{
    std::ifstream in(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
}

inline void save(const std::filesystem::path& file, std::string_view bytes)
{
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
}

/// Returns the content of every file below a folder, by its path from there.
inline std::map<std::string, std::string> filesIn(const std::filesystem::path& top)
{
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(top))
        if (entry.is_regular_file())
            files[entry.path().lexically_relative(top).generic_string()] = contentsOf(entry);
    return files;
}

/// Writes a heightmap of 64 x 64 whose ground is at `y` when it is read with `plateauSettings`.
inline void savePlateau(const std::filesystem::path& file, int y)
{
    std::filesystem::create_directories(file.parent_path());
    writeGreyPng(file, 64, 64, [&](std::span<std::uint16_t> row) { std::ranges::fill(row, y * 257); });
}
inline std::vector<std::string> plateauSettings(const std::filesystem::path& file)
{
    return {"file=" + file.string(), "range=full", "min_y=0", "max_y=255", "sea_level=0", "trees=0"};
}

/// Returns the bytes of one build of fixtures/evolving.cpp.
inline std::string evolvingBuild(std::string_view build)
{
    return contentsOf(std::format(FIXTURE_FOLDER "/evolving/{}" LIBRARY_EXTENSION, build));
}

/// Polls until the condition holds. Returns false after a minute.
bool eventually(const auto& condition)
{
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
}

} // namespace terrane::testing
