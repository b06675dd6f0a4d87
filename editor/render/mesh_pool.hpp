#pragma once

#include "lod/coverage.hpp"
#include "render/slice_allocator.hpp"
#include "stream/mesh_outbox.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <rhi/qrhi.h>

#include <ranges>

namespace terrane {

/// Every chunk's and patch's quads on the GPU, each in one slice of a shared vertex buffer. No copy stays in main
/// memory.
class MeshPool {
public:
    struct Entry {
        /// As in MeshUpdate.
        ChunkPos position;
        int level;
        /// In metres.
        glm::dvec3 corner, size;
        Slice slice;
        MeshRanges ranges;
    };

    explicit MeshPool(QRhi& rhi) : rhi_(rhi) {}

    Result<> apply(const MeshUpdate& update, QRhiResourceUpdateBatch& uploads);
    /// Frees the buffers that hold nothing.
    void trim();

    auto entries() const { return entries_ | std::views::values; }
    /// False where a finer or a coarser level is drawn instead.
    bool shows(const Entry& entry) const { return coverage_.shows(entry.level, entry.position.x, entry.position.z); }
    QRhiBuffer* buffer(const Slice& slice) const { return buffers_[slice.buffer].get(); }
    const PoolUsage& usage() const { return slices_.usage(); }

private:
    bool matchBuffers();

    QRhi& rhi_;
    SliceAllocator slices_;
    std::vector<std::unique_ptr<QRhiBuffer>> buffers_;
    boost::unordered_flat_map<std::tuple<int, int, int, int>, Entry> entries_;
    Coverage coverage_;
};

} // namespace terrane
