#pragma once

#include "landscape/tile.hpp"

#include <map>

namespace terrane {

/// Finds features that are cut at tile borders. Terrain that knows nothing of tiles has about as many faces in the
/// plane between two tiles as in each of the 31 planes inside one, and every cut adds faces there.
class SeamFinder {
public:
    /// `next` is the neighbour along x (axis 0) or z (axis 1), and `place` names it.
    void add(const Tile& tile, const Tile& next, int axis, const std::string& place);
    std::vector<std::string> problems() const;

private:
    struct Faces {
        /// The last plane is the tile's border.
        std::array<double, chunkSide> byPlane{};
        /// Counts the borders with more faces than any plane in their tile. The worst is the one with the most excess.
        int outliers = 0;
        double worstExcess = 0;
        std::string worstPlace;
    };

    /// The key is a block state and an axis.
    std::map<std::pair<std::string_view, int>, Faces> faces_;
};

} // namespace terrane
