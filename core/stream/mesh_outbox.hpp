#pragma once

#include "mesh/mesh_update.hpp"

#include <chrono>
#include <deque>

namespace terrane {

/// Finished meshes on their way to the screen, in order. An edit's meshes leave together, so that a block broken on a
/// chunk border never shows a hole for a frame.
class MeshOutbox {
public:
    /// Workers start no more meshes while it holds this much.
    static constexpr std::size_t capacityInBytes = std::size_t{32} << 20;

    void add(MeshUpdate update, bool partOfEdit);
    /// The group's meshes reach the screen in one frame.
    void addGroup(std::vector<MeshUpdate> group);
    /// Releases the meshes that are held for an edit.
    void closeEdit();

    /// Whether meshes have been held for too long. During a brush drag, an edit's work may never run out.
    bool editIsOverdue() const;
    bool isFull() const { return bytes_ >= capacityInBytes; }
    bool empty() const { return ready_.empty() && held_.empty(); }
    bool hasReady() const { return !ready_.empty(); }

    /// Takes whole groups until they reach the budget.
    std::vector<MeshUpdate> take(std::size_t budgetInBytes);

private:
    using Group = std::vector<MeshUpdate>;

    std::deque<Group> ready_;
    Group held_;
    std::chrono::steady_clock::time_point heldSince_;
    std::size_t bytes_ = 0;
};

} // namespace terrane
