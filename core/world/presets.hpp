#pragma once

// A preset is a folder that holds a layer's settings and their files, for use in other worlds. Failures throw
// Exception.

#include "world/layer.hpp"

#include <filesystem>

namespace terrane {

/// The preset's folder must be new or empty.
void savePreset(const Layer& layer, const std::filesystem::path& world, const std::filesystem::path& preset);
/// Copies the preset's files into the world, and returns its layer, which has no id.
Layer loadPreset(const std::filesystem::path& preset, const std::filesystem::path& world);

} // namespace terrane
