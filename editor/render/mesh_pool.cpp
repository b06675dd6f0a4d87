#include "render/mesh_pool.hpp"
#include <ranges>

namespace terrane {

namespace {

PooledMesh::Part partOf(const MeshUpdate& update)
{
    const double width = chunkSide << std::max(update.level, 0);
    PooledMesh::Part part{update.position, glm::dvec3(update.position) * width, glm::dvec3(width)};
    if (update.level != voxelLevel) {
        part.corner.y = update.bottom;
        part.size.y = update.top - update.bottom;
    }
    return part;
}

/// Opaque quads that turn to the eye, the other opaque ones, cut-outs, and blended ones.
int groupOf(const PooledMesh::Part& part, int range, glm::dvec3 eye)
{
    if (range >= cubeFaceCount)
        return 2 + range - cubeFaceCount;
    return part.turnsTo(static_cast<Face>(range), eye) ? 0 : 1;
}

} // namespace

bool PooledMesh::Part::turnsTo(Face face, glm::dvec3 eye) const
{
    const int axis = axisOf(face);
    return isPositive(face) ? eye[axis] > corner[axis] : eye[axis] < corner[axis] + size[axis];
}

PooledMesh MeshPool::upload(std::span<const MeshUpdate> updates, glm::dvec3 eye, QRhiCommandBuffer& commands)
{
    PooledMesh mesh{.level = updates.front().level, .origin = partOf(updates.front()).corner, .slice = {}, .parts = {}};
    mesh.origin.y = mesh.level == voxelLevel ? mesh.origin.y : 0;
    std::vector<const ChunkMesh*> sources;
    qsizetype size = 0;
    // Round the region, so that most neighbours on the ground are neighbours in the buffer.
    for (const std::size_t quarter : {0, 1, 3, 2})
        if (quarter < updates.size() && !updates[quarter].mesh.quads.empty()) {
            mesh.parts.push_back(partOf(updates[quarter]));
            sources.push_back(&updates[quarter].mesh);
            size += std::ssize(std::as_bytes(std::span(sources.back()->quads)));
            mesh.hasDaylight = mesh.hasDaylight || std::ranges::any_of(sources.back()->quads, [](const Quad& quad) {
                                   return quad.skyAt(0) + quad.skyAt(1) > 0;
                               });
        }

    QByteArray bytes;
    bytes.reserve(size);
    for (int group = 0; group < 4; ++group)
        for (auto [part, source] : std::views::zip(mesh.parts, sources))
            for (int range = 0; range <= MeshRanges::blended; ++range)
                if (groupOf(part, range, eye) == group) {
                    part.ranges[range] = {static_cast<std::uint32_t>(bytes.size() / sizeof(Quad)),
                                          source->ranges.size(range)};
                    bytes.append(QByteArrayView(std::as_bytes(
                        std::span(source->quads).subspan(source->ranges.starts[range], source->ranges.size(range)))));
                }

    mesh.slice = slices_.allocate(static_cast<std::uint32_t>(size));
    if (!matchBuffers()) {
        release(mesh);
        abortWith("the graphics driver is out of memory; choose a shorter view distance");
    }
    // A batch each: uploads within one batch are not ordered, and a freed slice may be reused at once.
    QRhiResourceUpdateBatch* uploads = rhi_.nextResourceUpdateBatch();
    uploads->uploadStaticBuffer(buffer(mesh.slice), mesh.slice.offset, std::move(bytes));
    commands.resourceUpdate(uploads);
    return mesh;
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
