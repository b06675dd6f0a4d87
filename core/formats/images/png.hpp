#pragma once

#include "formats/bytes.hpp"

#include <functional>
#include <span>

namespace terrane {

/// `fillRow` is called for each row in turn, from the top.
void writeGreyPng(const std::filesystem::path& file, int width, int height,
                  const std::function<void(std::span<std::uint16_t>)>& fillRow);

} // namespace terrane
