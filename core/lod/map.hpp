#pragma once

#include "lod/fetch.hpp"
#include "world/reader.hpp"

namespace terrane {

struct MapRequest {
    glm::dvec2 centre;
    double radius;
    /// This is the width and height in pixels.
    int size;
    /// This is the metres between contours, or 0 for none.
    int contours = 0;
    /// Their textures give the colours. They are null for the built-in ones.
    std::shared_ptr<const BlockModels> models{};
};

inline constexpr Colour mapBackground = 0x14181e;

/// Shades a colour as if lit from the north-west, as is usual on maps. `rise` is the slope toward the south-east.
Colour hillShaded(Colour colour, float rise);
/// Darkens a point if a contour runs between it and a neighbour. Every fifth contour is darker.
Colour withContours(Colour colour, int ground, std::array<int, 2> neighbours, int interval);

/// Receives the unfinished picture a few times a second, on any thread.
using MapPreview = std::function<void(const std::vector<Colour>&)>;

/// Returns the pixels of a shaded map with edits, row by row, north up. `cache` may be null.
Result<std::vector<Colour>> drawMap(const Generator& generator, std::shared_ptr<WorldReader> reader, LodCache* cache,
                                    const MapRequest& request, const JobControl& job,
                                    const MapPreview& showPreview = {});

} // namespace terrane
