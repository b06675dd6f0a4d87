#pragma once

#include "stream/focus.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <functional>
#include <memory>
#include <ranges>
#include <stop_token>
#include <utility>

namespace terrane {

/// One region of the far view, and the work that it is owed.
struct RegionSlot {
    RegionPos position;
    /// Without edits. Null until it is loaded or generated.
    std::shared_ptr<const LodSource> source;
    /// What the latest mesh was made from.
    std::shared_ptr<const LodSource> pictured;
    /// Stops the work on it, and marks that work's result as unwanted.
    std::stop_source stop;
    bool lookedUp = false, needsMesh = true, busy = false, shown = false;
    /// As for a column.
    std::optional<Error> readError;
    /// What is on screen came from an earlier generator.
    bool outdated = false;

    void cancel() { std::exchange(stop, {}).request_stop(); }
    /// Its land has changed.
    void restart()
    {
        cancel();
        source.reset();
        lookedUp = false;
        outdated = shown;
        needsMesh = true;
    }
};

/// Decides which regions are kept around the focus, and which is served next. Not thread-safe.
class RegionGrid {
public:
    struct Task {
        std::shared_ptr<RegionSlot> slot;
        double cost;
    };

    /// Adds and drops slots, and calls `hide` for each that was shown and is dropped. False if nothing needed to
    /// change.
    bool refocus(const Focus& focus, HeightRange height, const std::function<void(RegionPos)>& hide);

    std::optional<Task> mostUrgent(const std::function<bool(const RegionSlot&)>& eligible) const;

    /// Whether a new region looks good enough from here to take over from finer ones that are outdated.
    bool canStandIn(RegionPos region) const;

    /// Marks the meshes of every level over a column.
    void invalidate(ColumnPos column);

    /// The top of the far terrain at a place, without edits, from the finest region that is there.
    struct Top {
        int y;
        const LodSource* source;
        /// Among the source's names.
        std::size_t name, biome;
    };
    std::optional<Top> topAt(glm::ivec3 voxel) const;

    auto slots() const { return slots_ | std::views::values; }
    std::size_t size() const { return slots_.size(); }

private:
    boost::unordered_flat_map<RegionPos, std::shared_ptr<RegionSlot>> slots_;
    Focus focus_;
    std::optional<Focus> planned_;
};

} // namespace terrane
