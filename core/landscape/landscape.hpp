#pragma once

#include "landscape/pieces.hpp"

namespace terrane {

/// Holds the strokes and the anchored pieces of a world's visible layers. It is immutable.
class Landscape {
public:
    static constexpr std::int64_t maxStrokes = 100'000;

    struct Layer {
        LayerId id;
        /// The strength is in percent.
        int strength;
        /// The earliest stroke comes first.
        std::vector<std::shared_ptr<const LandStroke>> strokes;

        bool operator==(const Layer&) const = default;
    };

    /// The layers go from the bottom up.
    explicit Landscape(std::vector<Layer> layers = {},
                       std::shared_ptr<const Pieces> pieces = std::make_shared<const Pieces>());

    const std::vector<Layer>& layers() const { return layers_; }
    const std::shared_ptr<const Pieces>& pieces() const { return pieces_; }

    /// Leaves out pads, since only a generator knows their levels.
    Guides strokesReaching(const Area& area) const;
    /// Returns an area that covers every stroke and piece that differs, or nothing if none does.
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
    /// The entries apply in this order.
    std::vector<Entry> entries_;
    AreaIndex index_;
};

} // namespace terrane
