#include "render/mesh_pool.hpp"

namespace terrane {

Result<> MeshPool::apply(const MeshUpdate& update, QRhiResourceUpdateBatch& uploads)
{
    coverage_.apply(update);
    const auto key = update.key();
    if (const auto old = entries_.find(key); old != entries_.end()) {
        slices_.release(old->second.slice);
        entries_.erase(old);
    }
    const std::span quads(update.mesh.quads);
    if (quads.empty())
        return {};

    const Slice slice = slices_.allocate(static_cast<std::uint32_t>(quads.size_bytes()));
    if (!matchBuffers()) {
        slices_.release(slice);
        return failure("the graphics driver is out of memory; choose a shorter view distance");
    }
    uploads.uploadStaticBuffer(buffer(slice), slice.offset, slice.size, quads.data());
    const double width = chunkSide << std::max(update.level, 0);
    Entry entry{update.position,   update.level, glm::dvec3(update.position) * width,
                glm::dvec3(width), slice,        update.mesh.ranges};
    if (update.level != voxelLevel) {
        entry.corner.y = update.bottom;
        entry.size.y = update.top - update.bottom;
    }
    entries_.emplace(key, entry);
    return {};
}

void MeshPool::trim()
{
    slices_.trim();
    matchBuffers();
}

bool MeshPool::matchBuffers()
{
    buffers_.resize(slices_.bufferSizes().size());
    for (const auto& [size, buffer] : std::views::zip(slices_.bufferSizes(), buffers_)) {
        if (size == 0) {
            buffer.reset();
        } else if (!buffer) {
            // On Vulkan an Immutable buffer would take a new full-size staging buffer for every upload.
            buffer.reset(rhi_.newBuffer(QRhiBuffer::Static, QRhiBuffer::VertexBuffer, size));
            if (!buffer->create()) {
                buffer.reset();
                return false;
            }
        }
    }
    return true;
}

} // namespace terrane
