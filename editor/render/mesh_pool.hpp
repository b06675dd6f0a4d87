#pragma once

#include "mesh/mesh_update.hpp"
#include "render/slice_allocator.hpp"
#include "render/transitions.hpp"

#include <boost/container/small_vector.hpp>
#include <rhi/qrhi.h>

namespace terrane {

/// Drivers spend more on an instance than on four vertices, so each holds several quads.
inline constexpr std::uint32_t quadsPerInstance = 4;

/// A span starts on an instance boundary, and blank quads pad its last instance.
struct QuadSpan {
    std::uint32_t firstInstance = 0, instances = 0, quads = 0;
};

/// Holds a chunk, or a region's four quadrants, in one slice of a shared vertex buffer. Main memory keeps no copy.
struct PooledMesh {
    struct Part {
        /// The position is as in MeshUpdate.
        ChunkPos position;
        /// This box, in metres, bounds the part's quads.
        glm::dvec3 corner, size;
        /// The index is a Face.
        std::array<QuadSpan, cubeFaceCount> opaque{}, cutout{};
        /// `loose` holds the loose faces that are neither plants nor blended.
        QuadSpan loose{}, plants{}, blended{};
        DitherRange dither{0, 0};
        /// The quads that are listed as facing up may lean any way.
        bool isSloped = false;
        /// It is null for a chunk.
        std::shared_ptr<const FarRelief> relief{};

        /// Returns whether any quad with that direction could face the eye.
        bool canFace(Face face, glm::dvec3 eye) const;
    };

    int level = voxelLevel;
    /// The quads are relative to this origin, which is in metres.
    glm::dvec3 origin{};
    BufferSlice slice;
    boost::container::small_vector<Part, 1> parts;
    bool hasDaylight = false;
    /// It is null for a region.
    std::shared_ptr<const Atlas> atlas{};

    Transitions::Place placeOf(const Part& part) const { return {level, part.position.x, part.position.z}; }
};

class MeshPool {
public:
    explicit MeshPool(QRhi& rhi) : rhi_(rhi) {}

    /// Uploads one chunk's update, or a region's four. The quads that face the eye lie together, so that one draw
    /// covers them until the eye moves past. Throws if the driver is out of memory.
    PooledMesh upload(std::span<const MeshUpdate> updates, glm::dvec3 eye, QRhiCommandBuffer& commands);
    void release(const PooledMesh& mesh) { slices_.release(mesh.slice); }
    /// Frees the buffers that hold nothing.
    void trim();

    QRhiBuffer* buffer(const BufferSlice& slice) const { return buffers_[slice.buffer].get(); }
    const PoolUsage& usage() const { return slices_.usage(); }

private:
    bool syncBuffers();

    QRhi& rhi_;
    SliceAllocator slices_;
    std::vector<std::unique_ptr<QRhiBuffer>> buffers_;
};

} // namespace terrane
