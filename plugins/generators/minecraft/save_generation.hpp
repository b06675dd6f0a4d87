#pragma once

#include "formats/save_folder.hpp"

#include <cstdint>

namespace minecraft {

/// What a save says about how the game makes more of one dimension.
struct SaveGeneration {
    /// Throws if the save has no seed. `dimension` is a full id.
    SaveGeneration(const terrane::SaveFolder& save, const std::string& dimension);

    std::int64_t seed = 0;
    /// Later packs cover earlier ones.
    std::vector<std::filesystem::path> packs;
    /// The dimension's type and generator as JSON, or "" if the save is too old to state them in today's form.
    std::string dimensionJson;
    std::vector<std::string> warnings;
};

} // namespace minecraft
