#pragma once

// Writes small resource packs of our own.

#include "base/text.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

#include <png.h>
#include <zip.h>

namespace terrane::testing {

/// Holds the content of each file by its path.
using FileSet = std::map<std::string, std::string>;

inline std::filesystem::path saveZip(const std::filesystem::path& path, const FileSet& files)
{
    std::filesystem::create_directories(path.parent_path());
    zip_t* archive = zip_open(path.string().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : files)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0),
                     ZIP_FL_ENC_UTF_8);
    BOOST_TEST_REQUIRE(zip_close(archive) == 0);
    return path;
}

inline std::filesystem::path saveFolder(const std::filesystem::path& path, const FileSet& files)
{
    for (const auto& [name, bytes] : files)
        save(path / name, bytes);
    return path;
}

/// `texelAt` gives 0xAARRGGBB.
inline std::string pngOf(int width, int height, const std::function<std::uint32_t(int x, int y)>& texelAt)
{
    std::vector<std::uint32_t> texels;
    texels.reserve(static_cast<std::size_t>(width) * height);
    for (int at = 0; at < width * height; ++at)
        texels.push_back(texelAt(at % width, at / width));
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = width;
    image.height = height;
    image.format = PNG_FORMAT_BGRA;
    std::string bytes(PNG_IMAGE_PNG_SIZE_MAX(image), '\0');
    png_alloc_size_t size = bytes.size();
    BOOST_TEST_REQUIRE(png_image_write_to_memory(&image, bytes.data(), &size, 0, texels.data(), 0, nullptr) != 0);
    return bytes.substr(0, size);
}

inline std::string plainPng(Colour colour, int side = 16)
{
    return pngOf(side, side, [colour](int, int) { return colour | 0xff000000; });
}

inline constexpr Colour topLeft = 0xff0000, topRight = 0x00ff00, bottomLeft = 0x0000ff, bottomRight = 0xffff00;

/// Each quarter has one of the four colours above.
inline std::string quarteredPng(int side = 16)
{
    return pngOf(side, side, [side](int x, int y) {
        return std::array{topLeft, topRight, bottomLeft, bottomRight}[2 * x / side + 2 * (2 * y / side)] | 0xff000000;
    });
}

/// Adds files to a pack by their ids, such as `block/stone` or `mod:block/gear`.
struct PackWriter {
    FileSet files;

    PackWriter& add(std::string_view folder, std::string_view id, std::string_view ending, std::string bytes)
    {
        const std::size_t colon = id.find(':');
        files[std::format("assets/{}/{}/{}{}", colon == std::string_view::npos ? "minecraft" : id.substr(0, colon),
                          folder, id.substr(colon + 1), ending)] = std::move(bytes);
        return *this;
    }
    PackWriter& states(std::string_view id, std::string json)
    {
        return add("blockstates", id, ".json", std::move(json));
    }
    PackWriter& model(std::string_view id, std::string json) { return add("models", id, ".json", std::move(json)); }
    PackWriter& texture(std::string_view id, std::string png) { return add("textures", id, ".png", std::move(png)); }

    /// Adds a block with one model and one texture, which have its id.
    PackWriter& cube(std::string_view id, std::string png)
    {
        return states(id, std::format(R"({{"variants": {{"": {{"model": "{}"}}}}}})", id))
            .model(id, std::format(R"({{"parent": "block/cube_all", "textures": {{"all": "{}"}}}})", id))
            .texture(id, std::move(png));
    }
};

/// Returns an element's list of faces. `more` is added to each.
inline std::string allFaces(std::string_view more = "")
{
    std::vector<std::string> faces;
    for (const char* side : {"down", "up", "north", "south", "west", "east"})
        faces.push_back(std::format(R"("{0}": {{"texture": "#all", "cullface": "{0}"{1}}})", side, more));
    return std::format(R"("faces": {{{}}})", joined(faces));
}

inline constexpr Colour packedStone = 0x2040c0, packedPlains = 0xe020e0, packedDesert = 0x20e0e0;

/// Stands in for the game's jar. Its grass is white, so that it shows the colour map's tint.
inline PackWriter smallGame()
{
    PackWriter game{{{"version.json", R"({"pack_version": {"resource": 46}})"}}};
    game.model("block/cube_all",
               std::format(R"({{"elements": [{{"from": [0,0,0], "to": [16,16,16], {}}}]}})", allFaces()));
    game.model("block/block", "{}");
    game.cube("stone", plainPng(packedStone)).cube("dirt", quarteredPng()).cube("bedrock", plainPng(0x101010));
    game.cube("grass_block", plainPng(0xffffff));
    game.model(
        "grass_block",
        std::format(
            R"({{"textures": {{"all": "grass_block"}}, "elements": [{{"from": [0,0,0], "to": [16,16,16], {}}}]}})",
            allFaces(R"(, "tintindex": 0)")));
    game.texture("colormap/grass",
                 pngOf(256, 256, [](int x, int) { return (x < 10 ? packedDesert : packedPlains) | 0xff000000; }));
    return game;
}

} // namespace terrane::testing
