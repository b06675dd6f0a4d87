#pragma once

#include "landscape/landscape.hpp"

namespace terrane {

/// A mask to show on the land.
struct Highlight {
    /// This layer's paint is what the mask reads as `painted`.
    LayerId layer = 0;
    /// Replaces the layer's own mask. It may name the layer's images, or files on disk.
    std::optional<std::string> mask{};

    bool operator==(const Highlight&) const = default;
};

/// Returns a landscape whose ground is coloured where the mask holds. Throws on a mistake in it.
std::shared_ptr<const Landscape> withHighlight(const Landscape& landscape, const Highlight& highlight);

} // namespace terrane
