#pragma once

#include "world/store.hpp"

#include <ranges>

namespace terrane {

/// Chunks that are shown in place of the layers' own, and are not stored: a preview, or a stroke under way.
struct Draft {
    struct Place {
        ColumnPos column;
        int chunkY;
        LayerId layer;

        ChunkPos chunk() const { return {column.x, chunkY, column.z}; }
        auto operator<=>(const Place&) const = default;
    };

    struct Content {
        /// Negative, and like a real one never reused.
        BlobId blob;
        std::shared_ptr<const Patch> patch;
    };

    std::map<Place, Content> chunks;

    /// Those from the first column to the last in the order of x and then z, which includes their rectangle.
    auto from(ColumnPos first, ColumnPos last) const
    {
        return std::ranges::subrange(chunks.lower_bound({first, HeightRange::lowest, 0}),
                                     chunks.lower_bound({last, HeightRange::highest, 0}));
    }
};

} // namespace terrane
