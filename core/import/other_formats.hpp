// Recognises formats that Terrane cannot import, and throws an error that names the format and says what to do.
#pragma once

#include <filesystem>
#include <string_view>

namespace terrane {

/// `start` is the beginning of the file, or of its decompressed content.
void refuseByContent(std::string_view start);
/// Call this only when the content has not been recognised.
void refuseByExtension(const std::filesystem::path& file);

} // namespace terrane
