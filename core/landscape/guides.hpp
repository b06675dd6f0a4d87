#pragma once

#include "landscape/stroke.hpp"

#include <terrane/generator.h>

namespace terrane {

/// Holds the part of a landscape that reaches one area, in flat arrays that can be hashed or sent to a helper process.
struct Guides {
    /// Holds a stroke with only the segments that reach the area.
    struct ClippedStroke {
        LandBrush brush;
        /// The stroke's whole path starts here.
        glm::ivec2 origin;
        std::uint32_t firstSegment, segmentCount;
        /// This is an index into `names` or `heightGrids`.
        std::uint32_t extra;
    };

    struct Layer {
        float strength;
        std::uint32_t strokeCount;
    };

    /// Describes level ground under a piece, which slopes to the land around within `skirt` metres.
    struct Pad {
        /// Trees are cleared this far out too, so that none hangs over the piece.
        static constexpr int minSkirt = 8;
        static constexpr int maxSkirt = 64;

        Area area;
        int skirt, level;
    };

    /// Layers go from the bottom up, and each owns the next `strokeCount` strokes.
    std::vector<Layer> layers;
    std::vector<ClippedStroke> strokes;
    std::vector<Segment> segments;
    std::vector<std::int16_t> heightGrids;
    std::vector<Pad> pads;
    /// Lists the painted biomes and blocks. The first name is empty, and means none.
    std::vector<std::string> names{""};

    bool empty() const { return strokes.empty() && pads.empty(); }
    bool paints() const { return names.size() > 1; }
    /// Returns guides that give the same biomes and surfaces, and are faster to sample.
    Guides paintsOnly() const;
    /// Returns 0 for empty guides.
    std::uint64_t digest() const;

    /// A result depends only on its position and the strokes that reach it. Its biome and surface are indices into
    /// `names`.
    void sample(std::span<const double> x, std::span<const double> z, std::span<TerraneGuide> out) const;
};

} // namespace terrane
