#pragma once

#include "landscape/feature.hpp"
#include "landscape/finish.hpp"

namespace terrane {

/// Says how far the land has been shaped. Whatever reads the land is given the stage before its own.
struct Stage {
    /// Each includes those before it.
    enum class Upto : std::uint8_t { Strokes, Water, Paths, Pads };
    enum class Overlooks : std::uint8_t { None, Dressing, All };

    Upto upto = Upto::Pads;
    /// Only the strokes before this position in the landscape's list count.
    std::size_t strokeCount = std::numeric_limits<std::size_t>::max();
    /// These of this layer's strokes do not count, if their masks read the land. Otherwise each would need the land to
    /// be made once more, over a wider area than the last.
    Overlooks overlooks = Overlooks::None;
    std::size_t layer = 0;
};

/// Holds all that a world's visible layers do to the generated land, its anchored pieces, and the blocks that its
/// objects keep off. It is immutable.
class Landscape {
public:
    static constexpr std::int64_t maxFeatures = 100'000;
    static constexpr std::size_t maxCourses = 5000, maxErosions = 500;
    /// Coasts, landscape layers with masks and layers with masked strokes each make the land be read again.
    static constexpr int maxReadings = 48;

    struct Item {
        FeatureId id;
        /// Its options are loaded.
        std::shared_ptr<const Feature> feature;

        bool operator==(const Item&) const = default;
    };

    struct Layer {
        LayerId id;
        /// The strength is in percent.
        int strength;
        /// The earliest comes first.
        std::vector<Item> features{};
        /// These two may be null.
        std::shared_ptr<const Options> options{};
        std::shared_ptr<const Finish> finish{};
        bool storesChunks = false;

        bool operator==(const Layer&) const = default;
        const MaskExpression* mask() const { return options ? options->mask() : nullptr; }
        bool hasObjects() const { return finish && finish->standsOnLand(); }
        bool masksBlocks() const { return storesChunks && mask() != nullptr; }
    };

    /// `layer` is a position in `layers`.
    template <class Drawn>
    struct Entry {
        const Drawn* drawn;
        std::size_t layer;
    };

    /// The layers go from the bottom up. Throws past a limit.
    explicit Landscape(std::vector<Layer> layers = {},
                       std::shared_ptr<const Pieces> pieces = std::make_shared<const Pieces>(),
                       std::shared_ptr<const FixedBlocks> fixedBlocks = std::make_shared<const FixedBlocks>());

    std::shared_ptr<const Landscape> withPieces(std::vector<Piece> pieces) const;
    std::shared_ptr<const Landscape> withFixedBlocks(std::shared_ptr<const FixedBlocks> blocks) const;

    const std::vector<Layer>& layers() const { return layers_; }
    const std::shared_ptr<const Pieces>& pieces() const { return pieces_; }
    const std::shared_ptr<const FixedBlocks>& fixedBlocks() const { return fixedBlocks_; }
    /// These apply in order. The strokes leave out those that mark a layer.
    std::span<const Entry<LandStroke>> strokes() const { return strokes_; }
    std::span<const Entry<Course>> courses() const { return courses_; }
    /// Returns null if the feature is not in a visible layer.
    const Feature* find(FeatureId id) const;

    /// Leaves out the fields and the pads, which depend on the generator.
    Guides strokesReaching(const Area& area, const Stage& stage = {}) const;
    /// Returns the strokes that mark a layer as painted.
    Guides marksReaching(LayerId layer, const Area& area) const;
    std::uint64_t digestOfMarks(LayerId layer, const Area& area) const;
    /// Hashes the voxel layers' masks, with their paint in an area. Returns 0 if none has a mask.
    std::uint64_t digestOfBlockMasks(const Area& area) const;
    /// Returns positions in `courses`, in order.
    std::vector<std::size_t> coursesReaching(const Area& area) const { return courseIndex_.touching(area); }

    /// Returns the stages that a stroke reads, and that the mask of its layer does.
    Stage beneathStroke(std::size_t stroke) const;
    Stage beneathLayer(std::size_t layer) const { return {Stage::Upto::Strokes, firstStrokes_[layer]}; }
    /// Returns how many times in a row the land may be read to shape one place, and how far masks look for water.
    int readings() const { return readings_; }
    int waterReach() const { return waterReach_; }
    /// Returns how far from a place something can decide which objects reach it. Throws if an object cannot be read.
    int objectReach() const;

    /// Works out a mask of a layer or of something in it. A null mask holds everywhere.
    std::vector<float> weights(const MaskExpression* mask, LayerId layer, Sites& sites) const;

    /// Returns an area outside which the two give the same land but for their pads, or nothing if they are the same.
    std::optional<Area> differenceFrom(const Landscape& other) const;

private:
    void addFeatures(std::size_t layer);
    void noteMask(const MaskExpression* mask);
    std::vector<float> paintOf(LayerId layer, Sites& sites) const;
    /// Returns whether a change can reach further than the bounds of the strokes that differ.
    bool hasDependents() const;

    std::vector<Layer> layers_;
    std::shared_ptr<const Pieces> pieces_;
    std::shared_ptr<const FixedBlocks> fixedBlocks_;
    std::vector<Entry<LandStroke>> strokes_, marks_;
    std::vector<Entry<Course>> courses_;
    /// Gives each layer's first position in `strokes_`.
    std::vector<std::size_t> firstStrokes_;
    AreaIndex strokeIndex_, markIndex_, courseIndex_;
    int readings_ = 0, waterReach_ = 0;
    std::size_t erosions_ = 0;
};

/// Returns whether a stroke's mask depends on the land.
bool hasLandMask(const LandStroke& stroke);

} // namespace terrane
