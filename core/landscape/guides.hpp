#pragma once

#include "landscape/stroke.hpp"

#include <terrane/generator.h>

namespace terrane {

/// Holds the part of a landscape that reaches one area, in flat arrays that can be hashed or sent to a helper process.
struct Guides {
    /// This is a position in `fields` plus 1, or 0 for none.
    using FieldNumber = std::uint32_t;

    /// Holds a stroke with only the segments that reach the area.
    struct ClippedStroke {
        LandBrush brush;
        /// The stroke's whole path starts here.
        glm::ivec2 origin;
        std::uint32_t firstSegment, segmentCount;
        /// This is an index into `names` or `heightGrids`. For a relief, it is 1 if the heights are levels.
        std::uint32_t extra;
        /// The first holds the stroke's mask and image, and the second its relief.
        FieldNumber weightField = 0, heightField = 0;
    };

    struct Layer {
        float strength;
        std::uint32_t strokeCount;
        FieldNumber maskField = 0;
    };

    /// Describes level ground under a piece, which slopes to the land around within `skirt` metres.
    struct Pad {
        /// Trees are cleared this far out too, so that none hangs over the piece.
        static constexpr int minSkirt = 8;
        static constexpr int maxSkirt = 64;

        Area area;
        int skirt, level;
    };

    /// Describes what lakes, rivers, paths and scattered objects ask for, after the strokes and before the pads.
    struct Works {
        FieldNumber keep = 0, lift = 0, clearing = 0;
    };

    /// Layers go from the bottom up, and each owns the next `strokeCount` strokes.
    std::vector<Layer> layers;
    std::vector<ClippedStroke> strokes;
    std::vector<Segment> segments;
    std::vector<std::int16_t> heightGrids;
    std::vector<Pad> pads;
    /// Lists the painted biomes and blocks. The first name is empty, and means none.
    std::vector<std::string> names{""};

    Works works{};
    /// The host works these out for one tile, at its step.
    std::vector<Field> fields{};
    /// Gives each stroke's position in the landscape's list. It is not sent to a helper.
    std::vector<std::size_t> entries{};

    bool empty() const { return strokes.empty() && pads.empty() && fields.empty(); }
    const Field* field(FieldNumber number) const { return number == 0 ? nullptr : &fields[number - 1]; }
    FieldNumber add(Field added)
    {
        fields.push_back(std::move(added));
        return static_cast<FieldNumber>(fields.size());
    }
    bool paints() const { return names.size() > 1; }
    /// Returns guides that give the same biomes and surfaces, and are faster to sample.
    Guides paintsOnly() const;
    /// Returns 0 for empty guides. It leaves out the fields.
    std::uint64_t digest() const;

    /// A result depends only on its position and the strokes that reach it. Its biome and surface are indices into
    /// `names`.
    void sample(std::span<const double> x, std::span<const double> z, std::span<TerraneGuide> out) const;
    /// Returns how strongly one of the strokes acts at each place.
    std::vector<float> weightsOf(const ClippedStroke& stroke, const Places& places) const;
};

} // namespace terrane
