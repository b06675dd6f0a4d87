#pragma once

#include "base/parallel.hpp"
#include "landscape/section_line.hpp"
#include "world/reader.hpp"

namespace terrane {

/// A vertical cut through the finished world, with a pixel for each block. Rows run from the top of the world down.
struct SectionPicture {
    static constexpr int maxColumns = 16'384;
    static constexpr Colour sky = 0xcfe4f7, cave = 0x16130f;
    /// Covered air fades from the colour of the sky to that of a cave over this many columns.
    static constexpr int daylightReach = 24;

    SectionLine line;
    HeightRange height;
    std::vector<Colour> pixels{};
    std::vector<Block> blocks{};

    int width() const { return line.columnCount(); }
    int rows() const { return height.max - height.min + 1; }
    std::size_t indexOf(int column, int y) const { return static_cast<std::size_t>(height.max - y) * width() + column; }

    /// With `showsBiomes`, the ground has its biomes' colours. Throws if the line is too long, or the generator fails.
    static SectionPicture of(const Generator& generator, WorldReader* reader, const SectionLine& line, bool showsBiomes,
                             const JobControl& job);
};

} // namespace terrane
