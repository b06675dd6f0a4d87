#pragma once

#include "world/store.hpp"

#include <ranges>

namespace terrane {

/// Holds an edit that is shown but not stored, such as a preview or a brush drag. Its chunks replace the layers' own.
struct Draft {
    struct Place {
        ColumnPos column;
        int chunkY;
        ChunkOwner owner;

        ChunkPos chunk() const { return {column.x, chunkY, column.z}; }
        auto operator<=>(const Place&) const = default;
    };

    struct Content {
        /// The id is negative and, like a stored blob's, never reused.
        BlobId blob;
        std::shared_ptr<const Patch> patch;
    };

    std::map<Place, Content> chunks;

    /// Returns the chunks from `first` to `last`, ordered by x and then z. That is a superset of the rectangle.
    auto between(ColumnPos first, ColumnPos last) const
    {
        return std::ranges::subrange(chunks.lower_bound({first, HeightRange::lowest, 0}),
                                     chunks.lower_bound({last, HeightRange::highest, 0}));
    }
};

} // namespace terrane
