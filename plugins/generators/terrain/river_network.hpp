#pragma once

#include "watercourses.hpp"

#include <memory>
#include <mutex>

namespace terrain {

/// Lays out the rivers and lakes. Nodes on a jittered mesh of triangles each drain to their steepest neighbour, so
/// rivers never cross or climb. A reach depends only on the nodes near it, so every area agrees on it.
class RiverNetwork {
public:
    using Reaches = std::vector<Watercourses::Reach>;

    /// A rectangle of the mesh's nodes.
    struct Window {
        int firstColumn = 0, firstRow = 0, width = 0, rows = 0;

        bool operator==(const Window&) const = default;
    };

    RiverNetwork(const Uplands& uplands, std::uint64_t seed) : uplands_(uplands), seed_(seed) {}

    /// Returns all reaches that come near the places, and others. Any thread may call it.
    std::shared_ptr<const Reaches> reachesAround(std::span<const double> x, std::span<const double> z) const;

private:
    /// Hundreds of near tiles share a window.
    struct Recent {
        std::mutex mutex;
        Window window;
        std::shared_ptr<const Reaches> reaches;
    };

    Reaches reachesIn(const Window& window) const;

    const Uplands& uplands_;
    std::uint64_t seed_;
    mutable std::array<Recent, 16> recent_;
};

} // namespace terrain
