#pragma once

#include "lod/fetch.hpp"
#include "world/reader.hpp"

namespace terrane {

struct MapRequest {
    glm::dvec2 centre;
    double radius;
    /// Pixels along each side.
    int size;
};

/// Is given the picture so far, a few times a second, on any thread.
using MapDraft = std::function<void(const std::vector<Colour>&)>;

/// A shaded view from above, north up, with the edits in it. Row by row. `cache` may be null.
Result<std::vector<Colour>> drawMap(const Generator& generator, std::shared_ptr<WorldReader> reader, LodCache* cache,
                                    const MapRequest& request, const JobControl& job, const MapDraft& showDraft = {});

} // namespace terrane
