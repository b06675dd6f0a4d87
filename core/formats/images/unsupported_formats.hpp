#pragma once

#include "formats/bytes.hpp"

#include <optional>

namespace terrane {

/// If a file is a picture or elevation data in an unsupported format, returns a message that names the format and says
/// what to do. `start` holds at least the file's first 512 bytes.
std::optional<std::string> describeUnsupportedImage(const std::filesystem::path& file, std::string_view start);
/// Works like `describeUnsupportedImage` for archives, databases and text, which need not be meant as heightmaps.
std::optional<std::string> describeUnsupportedContainer(const std::filesystem::path& file, std::string_view start);

} // namespace terrane
