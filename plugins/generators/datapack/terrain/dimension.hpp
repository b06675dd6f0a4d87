#pragma once

#include "datapack/data/game_data.hpp"
#include "datapack/data/providers.hpp"

namespace terrane::worldgen {

/// The files that describe a dimension. It lasts only while the data is read.
struct Dimension {
    std::string id;
    /// A flat generator is described by noise settings too.
    Json settings, biomeSource;
    /// The land fills `levels`, which lie within the world's.
    Levels world, levels;
    bool isFlat = false, hasFeatures = true;

    /// `name` is "overworld", "nether", "end" or an id. `saved` is the dimension's JSON from a save, or empty.
    static Dimension find(GameData& data, std::string_view name, const std::string& saved);
};

} // namespace terrane::worldgen
