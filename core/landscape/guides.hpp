#pragma once

#include "landscape/stroke.hpp"

#include <terrane/generator.h>

namespace terrane {

/// The part of a landscape that reaches one area, in flat arrays that can be hashed or sent to a helper process.
struct Guides {
    /// A stroke, with only the segments that matter here.
    struct Mark {
        LandBrush brush;
        /// Where its whole path starts.
        glm::ivec2 origin;
        std::uint32_t firstSegment, segmentCount;
        /// Its place in `names` or in `patches`.
        std::uint32_t extra;
    };

    struct Layer {
        float strength;
        std::uint32_t markCount;
    };

    /// Level ground under a piece, which falls away to the land around within `skirt` metres.
    struct Pad {
        /// No tree stands this close either, so that none hangs over the piece.
        static constexpr int narrowestSkirt = 8;
        static constexpr int widestSkirt = 64;

        Area area;
        int skirt, level;
    };

    /// From the bottom up. Each has the next marks.
    std::vector<Layer> layers;
    std::vector<Mark> marks;
    std::vector<Segment> segments;
    std::vector<std::int16_t> patches;
    std::vector<Pad> pads;
    /// Of biomes and blocks. The first is empty, and stands for none.
    std::vector<std::string> names{""};

    bool empty() const { return marks.empty() && pads.empty(); }
    bool paints() const { return names.size() > 1; }
    /// Gives the same biomes and surfaces, more quickly.
    Guides paintsAlone() const;
    /// 0 if it is empty.
    std::uint64_t digest() const;

    /// A result depends only on its place and on the strokes that reach it. Its biome and surface are places in
    /// `names`.
    void sample(std::span<const double> x, std::span<const double> z, std::span<TerraneGuide> out) const;
};

} // namespace terrane
