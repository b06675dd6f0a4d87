#pragma once

#include "mesh/mesh_update.hpp"
#include "render/slice_allocator.hpp"
#include "render/transitions.hpp"

#include <boost/container/small_vector.hpp>
#include <rhi/qrhi.h>

namespace terrane {

/// Drivers spend more on an instance than on four vertices, so each holds several quads.
inline constexpr std::uint32_t quadsPerInstance = 4;

/// Starts on an instance, and blank quads fill up its last.
struct QuadSpan {
    std::uint32_t firstInstance = 0, instances = 0, quads = 0;
};

/// A chunk, or a region's four patches, in one slice of a shared vertex buffer. No copy stays in main memory.
struct PooledMesh {
    struct Part {
        /// As in MeshUpdate.
        ChunkPos position;
        /// Around its quads, in metres.
        glm::dvec3 corner, size;
        /// By Face.
        std::array<QuadSpan, cubeFaceCount> opaque{}, cutout{};
        QuadSpan plants{}, blended{};
        Share share{0, 0};

        /// Whether some face in that direction could look toward the eye.
        bool turnsTo(Face face, glm::dvec3 eye) const;
    };

    int level = voxelLevel;
    /// What its quads count from, in metres.
    glm::dvec3 origin{};
    Slice slice;
    boost::container::small_vector<Part, 1> parts;
    bool hasDaylight = false;

    Transitions::Place placeOf(const Part& part) const { return {level, part.position.x, part.position.z}; }
};

class MeshPool {
public:
    explicit MeshPool(QRhi& rhi) : rhi_(rhi) {}

    /// Takes one chunk's update, or a region's four. The quads that turn to the eye are put together, so that one draw
    /// takes them all until it has moved past. Aborts when there is no room.
    PooledMesh upload(std::span<const MeshUpdate> updates, glm::dvec3 eye, QRhiCommandBuffer& commands);
    void release(const PooledMesh& mesh) { slices_.release(mesh.slice); }
    /// Frees the buffers that hold nothing.
    void trim();

    QRhiBuffer* buffer(const Slice& slice) const { return buffers_[slice.buffer].get(); }
    const PoolUsage& usage() const { return slices_.usage(); }

private:
    bool matchBuffers();

    QRhi& rhi_;
    SliceAllocator slices_;
    std::vector<std::unique_ptr<QRhiBuffer>> buffers_;
};

} // namespace terrane
