#pragma once

#include "world/patch.hpp"

namespace terrane {

/// Equal patches give equal bytes. docs/storage.md has the format. Throws if the attachments are too large.
std::vector<std::byte> encodePatch(const Patch& patch);
Result<Patch> decodePatch(std::span<const std::byte> stored);

} // namespace terrane
