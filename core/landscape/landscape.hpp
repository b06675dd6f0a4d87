#pragma once

#include "landscape/pieces.hpp"

namespace terrane {

/// What a world's visible layers ask of the ground: their strokes, and their anchored pieces. Immutable.
class Landscape {
public:
    static constexpr std::int64_t maxStrokes = 100'000;

    struct Layer {
        LayerId id;
        /// In percent.
        int strength;
        /// Earliest first.
        std::vector<std::shared_ptr<const LandStroke>> strokes;

        bool operator==(const Layer&) const = default;
    };

    /// The layers go from the bottom up.
    explicit Landscape(std::vector<Layer> layers = {},
                       std::shared_ptr<const Pieces> pieces = std::make_shared<const Pieces>());

    const std::vector<Layer>& layers() const { return layers_; }
    const std::shared_ptr<const Pieces>& pieces() const { return pieces_; }

    /// Without pads, whose levels only a generator can tell.
    Guides strokesReaching(const Area& area) const;
    /// Covers every stroke and piece that the two do not share. Nothing if they are alike.
    std::optional<Area> differenceFrom(const Landscape& other) const;

private:
    struct Entry {
        const LandStroke* stroke;
        LayerId layer;
        int strength;

        bool operator==(const Entry&) const = default;
    };

    std::vector<Layer> layers_;
    std::shared_ptr<const Pieces> pieces_;
    /// In the order in which they apply.
    std::vector<Entry> entries_;
    AreaIndex index_;
};

} // namespace terrane
