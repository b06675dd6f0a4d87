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
};

/// Receives the unfinished picture a few times a second, on any thread.
using MapPreview = std::function<void(const std::vector<Colour>&)>;

/// Returns the pixels of a shaded map with edits, row by row, north up. `cache` may be null.
Result<std::vector<Colour>> drawMap(const Generator& generator, std::shared_ptr<WorldReader> reader, LodCache* cache,
                                    const MapRequest& request, const JobControl& job,
                                    const MapPreview& showPreview = {});

} // namespace terrane
