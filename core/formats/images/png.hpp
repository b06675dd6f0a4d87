#pragma once

#include "formats/bytes.hpp"

#include <functional>
#include <span>
#include <vector>

namespace terrane {

struct ColourPicture {
    int width = 0, height = 0;
    /// Each is 0xAARRGGBB as the file stores it, with no correction for gamma. Rows run from the top.
    std::vector<std::uint32_t> pixels{};
};

ColourPicture readColourPng(const std::filesystem::path& file);
/// Throws if the picture has more pixels than a square with that side.
ColourPicture decodeColourPng(std::string_view bytes, int maxSquare);

/// `fillRow` is called for each row in turn, from the top.
void writeGreyPng(const std::filesystem::path& file, int width, int height,
                  const std::function<void(std::span<std::uint16_t>)>& fillRow);

} // namespace terrane
