#pragma once

#include "edit/edit.hpp"

#include <mutex>
#include <set>

namespace terrane {

/// Sends each voxel of a stamp to where its layer keeps it: the latest anchored piece whose box holds it, or else the
/// layer's fixed part. Any thread.
class Router {
public:
    /// `owner` is a layer or a piece, and `at` is as that stores it. Never called concurrently for one chunk.
    using Put = std::function<void(LayerId owner, ChunkPos at, const Stamp&)>;

    /// A `fresh` piece takes all that falls in its box, and the layer loses what it had in those voxels.
    Router(const Generator& generator, const Layers& layers, LayerId chosen, Put put, std::optional<Piece> fresh = {});

    void route(ChunkPos at, const Stamp& stamp) const;
    /// Empties a piece, and routes nothing to it afterwards. No other call may run meanwhile.
    void removePiece(const Piece& piece);

private:
    void putInPiece(const Piece& piece, int rise, ChunkPos at, const Stamp& stamp) const;
    void erase(ChunkPos at, const Patch& voxels, std::span<const LayerId> layers) const;
    void write(ChunkPos at, const Stamp& stamp) const;

    const Generator& generator_;
    std::vector<LayerId> visible_;
    LayerId chosen_;
    Put put_;
    std::optional<Piece> fresh_;
    std::set<LayerId> removed_;
    /// By column, since two chunks of the world can share one of a piece.
    mutable std::array<std::mutex, 16> mutexes_;
};

} // namespace terrane
