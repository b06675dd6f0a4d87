#include "render/mesh_pool.hpp"

namespace terrane {

Result<> MeshPool::apply(const MeshUpdate& update, QRhiResourceUpdateBatch& uploads)
{
    const std::tuple key(update.position.x, update.position.y, update.position.z);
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
    entries_.emplace(key, Entry{update.position, slice, update.mesh.ranges});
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
