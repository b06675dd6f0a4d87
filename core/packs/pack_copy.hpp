#pragma once

#include <filesystem>

namespace terrane {

/// Writes a data pack as a zip that Minecraft can load, or throws. Only its description, its picture and its data go
/// in, since its folder may hold anything else. Equal packs give equal bytes.
void copyPackAsZip(const std::filesystem::path& pack, const std::filesystem::path& zip);

} // namespace terrane
