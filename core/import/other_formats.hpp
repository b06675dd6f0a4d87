// Formats that people bring, and that are not read. Both functions abort, and say what the file is and what to do.
#pragma once

#include <filesystem>
#include <string_view>

namespace terrane {

/// Goes by how the file starts, also once it is decompressed.
void refuseByContent(std::string_view start);
/// For a file that nothing has recognised.
void refuseByExtension(const std::filesystem::path& file);

} // namespace terrane
