#pragma once

#include "generate/field_view.hpp"
#include "lod/map.hpp"

namespace terrane {

/// What a map shows.
struct MapTheme {
    enum class Kind : std::uint8_t { Land, Height, Slope, Biome, Field, Difference, TileTime };

    Kind kind = Kind::Land;
    /// The name of the field, and its colours if they are not to come from the map's own area.
    std::string field{};
    std::optional<Ramp> ramp{};
    /// The land that a difference is measured from.
    std::shared_ptr<const Generator> other{};

    bool operator==(const MapTheme&) const = default;
};

/// Explains a picture's colours, with a ramp or a list or both.
struct Legend {
    std::string title{};
    std::optional<Ramp> ramp{};
    std::vector<std::pair<std::string, Colour>> entries{};
};

struct ThemedMap {
    std::vector<Colour> pixels;
    Legend legend{};
};

/// Draws any theme but `Land`, which is `drawMap`'s. It leaves out the voxel layers.
Result<ThemedMap> drawThemedMap(const Generator& generator, const MapRequest& request, const MapTheme& theme,
                                const JobControl& job);

} // namespace terrane
