#include "render/mesh_pool.hpp"

#include "base/result.hpp"
#include "lod/far_slopes.hpp"

#include <algorithm>

namespace terrane {

namespace {

PooledMesh::Part partOf(const MeshUpdate& update)
{
    const double width = chunkSide << std::max(update.level, 0);
    PooledMesh::Part part{update.position, glm::dvec3(update.position) * width, glm::dvec3(width)};
    if (update.level != voxelLevel) {
        part.corner.y = update.bottom;
        part.size.y = update.top - update.bottom;
        part.isSloped = update.level >= FarSlopes::finestLevel;
        part.relief = update.relief;
        return part;
    }
    int low = chunkSide;
    int high = 0;
    for (const Quad& quad : update.mesh.quads) {
        // A banner reaches into the voxel above or below its own.
        const int margin = quad.is(Quad::loose) && !quad.is(Quad::plant) ? 1 : 0;
        const bool isTall = axisOf(quad.face()) != 1 && !quad.is(Quad::loose);
        low = std::min(low, quad.voxel().y - margin);
        high = std::max(high, quad.voxel().y + (isTall ? quad.length() : 1) + margin);
    }
    part.corner.y += low;
    part.size.y = high - low;
    return part;
}

QuadSpan append(QByteArray& bytes, std::span<const Quad> quads)
{
    constexpr qsizetype instanceBytes = quadsPerInstance * sizeof(Quad);
    const auto count = static_cast<std::uint32_t>(quads.size());
    const QuadSpan span{static_cast<std::uint32_t>(bytes.size() / instanceBytes),
                        (count + quadsPerInstance - 1) / quadsPerInstance, count};
    bytes.append(QByteArrayView(std::as_bytes(quads)));
    bytes.resize((span.firstInstance + span.instances) * instanceBytes, '\xff');
    return span;
}

using Source = std::pair<PooledMesh::Part*, const ChunkMesh*>;

std::span<const Quad> rangeOf(const ChunkMesh& mesh, int range)
{
    return std::span(mesh.quads).subspan(mesh.ranges.starts[range], mesh.ranges.size(range));
}

constexpr int looseKind = cubeFaceCount, plantKind = looseKind + 1;

/// Returns the face of a cube's quad, or else one of the two kinds above.
int cutoutKindOf(const Quad& quad)
{
    if (quad.is(Quad::loose))
        return quad.is(Quad::plant) ? plantKind : looseKind;
    return std::to_underlying(quad.face());
}

/// Orders the quads so that the ranges that are usually drawn together are adjacent.
QByteArray layOut(std::span<const Source> sources, glm::dvec3 eye)
{
    QByteArray bytes;
    std::vector<Quad> chosen;
    const auto appendCutouts = [&](const ChunkMesh& mesh, int kind) {
        chosen.clear();
        std::ranges::copy_if(rangeOf(mesh, MeshRanges::cutout), std::back_inserter(chosen),
                             [&](const Quad& quad) { return cutoutKindOf(quad) == kind; });
        return append(bytes, chosen);
    };
    // As the eye passes a region, each part loses one side and gains the opposite one. Every other part is mirrored, so
    // that the lost sides lie in pairs, and the sides that may be gained lie together. A few draws then still do.
    const auto forEachFacing = [&](const auto& visit) {
        std::array faces{Face::West, Face::East, Face::Down, Face::Up, Face::North, Face::South};
        for (const auto& [part, mesh] : sources) {
            for (const Face face : faces)
                if (part->canFace(face, eye))
                    visit(*part, *mesh, std::to_underlying(face));
            std::ranges::reverse(faces);
        }
    };
    const auto forEachAverted = [&](const auto& visit) {
        for (int face = 0; face < cubeFaceCount; ++face)
            for (const auto& [part, mesh] : sources)
                if (!part->canFace(static_cast<Face>(face), eye))
                    visit(*part, *mesh, face);
    };
    const auto opaque = [&](PooledMesh::Part& part, const ChunkMesh& mesh, int face) {
        part.opaque[face] = append(bytes, rangeOf(mesh, face));
    };
    const auto cutout = [&](PooledMesh::Part& part, const ChunkMesh& mesh, int face) {
        part.cutout[face] = appendCutouts(mesh, face);
    };
    forEachFacing(opaque);
    forEachFacing(cutout);
    for (const auto& [part, mesh] : sources) {
        part->loose = appendCutouts(*mesh, looseKind);
        part->plants = appendCutouts(*mesh, plantKind);
    }
    forEachAverted(cutout);
    forEachAverted(opaque);
    for (const auto& [part, mesh] : sources)
        part->blended = append(bytes, rangeOf(*mesh, MeshRanges::blended));
    return bytes;
}

} // namespace

bool PooledMesh::Part::canFace(Face face, glm::dvec3 eye) const
{
    const int axis = axisOf(face);
    if (face == Face::Up && isSloped)
        return true;
    return isPositive(face) ? eye[axis] > corner[axis] : eye[axis] < corner[axis] + size[axis];
}

PooledMesh MeshPool::upload(std::span<const MeshUpdate> updates, glm::dvec3 eye, QRhiCommandBuffer& commands)
{
    precondition(updates.size() == 1 || updates.size() == 4);
    PooledMesh mesh{.level = updates.front().level, .origin = partOf(updates.front()).corner, .slice = {}, .parts = {}};
    mesh.origin.y = updates.front().position.y * chunkSide;
    mesh.atlas = updates.front().mesh.atlas;
    std::vector<Source> sources;
    mesh.parts.reserve(updates.size());
    // Go round the region, so that most neighbours on the ground are neighbours in the buffer.
    for (const std::size_t quadrant : {0, 1, 3, 2})
        if (quadrant < updates.size() && !updates[quadrant].mesh.quads.empty()) {
            sources.emplace_back(&mesh.parts.emplace_back(partOf(updates[quadrant])), &updates[quadrant].mesh);
            mesh.hasDaylight = mesh.hasDaylight ||
                               std::ranges::any_of(updates[quadrant].mesh.quads,
                                                   [](const Quad& quad) { return quad.skyAt(0) + quad.skyAt(1) > 0; });
        }

    QByteArray bytes = layOut(sources, eye);
    mesh.slice = slices_.allocate(static_cast<std::uint32_t>(bytes.size()));
    if (!syncBuffers()) {
        release(mesh);
        throwError(ErrorCode::TooLarge, "the graphics driver is out of memory; choose a shorter view distance");
    }
    // Each upload gets its own batch, since a batch is unordered and a freed slice may be reused at once.
    QRhiResourceUpdateBatch* uploads = rhi_.nextResourceUpdateBatch();
    uploads->uploadStaticBuffer(buffer(mesh.slice), mesh.slice.offset, std::move(bytes));
    commands.resourceUpdate(uploads);
    return mesh;
}

void MeshPool::trim()
{
    slices_.trim();
    syncBuffers();
}

bool MeshPool::syncBuffers()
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
