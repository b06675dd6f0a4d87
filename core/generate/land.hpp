#pragma once

#include "generate/running_generator.hpp"
#include "landscape/earthworks.hpp"
#include "landscape/landscape.hpp"

namespace terrane {

/// Makes a generator's land under a landscape, in stages. Whatever depends on the land reads surveys of the stage
/// before its own, which are remembered by digest, so tiles can be made in any order. Any thread may use it. Failures
/// throw Exception.
class Land {
public:
    Land(RunningGenerator& running, const Landscape& landscape) : running_(running), landscape_(landscape) {}

    /// Returns a finished tile.
    Tile tile(const TileRequest& request, const std::stop_token& stop) const;
    /// Hashes all that the landscape does to an area's columns at a step. Returns 0 if it does nothing there.
    std::uint64_t digest(const Area& area, int step) const;

    /// The reader must not outlive this object. It sees no cover, and no block of a path or an object.
    LandReader reader(int step, const Stage& stage = {}) const;
    std::optional<int> groundAt(glm::ivec2 place, Stage::Upto upto) const;
    /// Returns the guides of the strokes alone.
    Guides strokeGuides(const TileRequest& request, const Stage& stage = {}) const;

private:
    struct Shaped {
        Tile tile;
        std::optional<Earthworks> earthworks;
    };

    int guideReach() const { return running_.declarations().guideReach.value_or(0); }
    /// Returns the lattice of a tile's fields, which reaches as far as its generator may ask.
    Lattice windowOf(const TileRequest& request) const;
    std::uint64_t digestOf(const Area& area, int step, const Stage& stage) const;
    std::uint64_t digestOfStrokes(const Area& reach, int step, const Stage& stage, bool isRead) const;
    std::uint64_t digestOf(std::span<const LaidCourse> courses, const Area& area) const;
    std::uint64_t keyOf(const TileRequest& request, const Stage& stage) const;

    std::uint64_t inputsOfStroke(std::size_t stroke) const;
    std::shared_ptr<const ResolvedStroke> resolved(std::size_t stroke) const;
    std::shared_ptr<const Route> route(std::size_t course) const;
    std::shared_ptr<const Route> lay(std::size_t course) const;
    /// Returns the courses that reach an area, among those before `end` in the landscape's list.
    std::vector<LaidCourse> coursesNear(const Area& area, Stage::Upto upto, std::size_t end = ~std::size_t{0}) const;

    /// `own` is the tile's survey under the strokes alone, if that is at hand.
    std::optional<Earthworks> plan(const TileRequest& request, const Lattice& window, const Stage& stage,
                                   std::shared_ptr<const Survey> own = nullptr) const;
    /// `clearing` says where the generator is to leave out its trees, or is empty.
    Shaped shape(const TileRequest& request, const Stage& stage, Field clearing, const std::stop_token& stop) const;
    bool isTooFarToRegrow(const TileRequest& request, const Stage& stage) const;
    Shaped shapeByShifting(const TileRequest& request, const Stage& stage, const std::stop_token& stop) const;
    Survey surveyOf(const TileRequest& request, const Shaped& shaped) const;
    std::shared_ptr<const Survey> survey(ColumnPos tile, int step, const Stage& stage) const;

    RunningGenerator& running_;
    const Landscape& landscape_;
    // These go by positions in the landscape's lists. They keep everything, so no chain of inputs is followed twice.
    mutable Memo<std::uint64_t> strokeInputs_{Landscape::maxFeatures};
    mutable Memo<std::shared_ptr<const ResolvedStroke>> resolved_{Landscape::maxFeatures};
    mutable std::mutex mutex_;
    mutable std::map<std::size_t, std::shared_ptr<const Route>> routes_;
};

} // namespace terrane
