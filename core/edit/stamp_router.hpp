#pragma once

#include "edit/edit.hpp"

#include <mutex>
#include <set>

namespace terrane {

/// Sends each voxel of a stamp to the latest anchored piece whose box holds it, or else to the layer's fixed part. It
/// is thread-safe.
class StampRouter {
public:
    /// `owner` is a layer or a piece, and `at` is in its stored coordinates. Calls for one chunk never overlap.
    using Put = std::function<void(ChunkOwner owner, ChunkPos at, const Stamp&)>;

    /// `newPiece` takes every voxel that falls in its box, and the layer loses what it had in those voxels.
    StampRouter(const Generator& generator, const Layers& layers, LayerId targetLayer, Put put,
                std::optional<Piece> newPiece = {});

    /// Sends all that is written to one piece, whatever its box, or to the layer's fixed part. The rest of the layer
    /// loses what it had in those voxels.
    void sendAllTo(ChunkOwner owner) { receiver_ = owner; }

    void route(ChunkPos at, const Stamp& stamp) const;
    /// Empties a piece, and routes nothing to it afterwards. No other call may run meanwhile.
    void removePiece(const Piece& piece);

private:
    void putIn(ChunkOwner owner, ChunkPos at, const Stamp& stamp) const;
    void putInPiece(const Piece& piece, int rise, ChunkPos at, const Stamp& stamp) const;
    void erase(ChunkPos at, const Patch& voxels, std::span<const LayerId> layers) const;
    void write(ChunkPos at, const Stamp& stamp) const;

    const Generator& generator_;
    std::vector<LayerId> visible_;
    LayerId targetLayer_;
    Put put_;
    std::optional<Piece> newPiece_;
    std::optional<ChunkOwner> receiver_;
    std::set<ChunkOwner> removed_;
    /// Locks are by column, since two chunks of the world can overlap one chunk of a piece.
    mutable std::array<std::mutex, 16> mutexes_;
};

} // namespace terrane
