#pragma once

#include "formats/bytes.hpp"

#include <optional>

namespace terrane {

/// If a file is a picture or elevation data in a format that is not read, returns a message that names the format and
/// says what to do. `start` is at least its first 512 bytes.
std::optional<std::string> describeUnreadImage(const std::filesystem::path& file, std::string_view start);
/// Likewise for what may be found in a heightmap's place, and could as well be meant for another use: an archive, a
/// database or text.
std::optional<std::string> describeUnreadContainer(const std::filesystem::path& file, std::string_view start);

} // namespace terrane
