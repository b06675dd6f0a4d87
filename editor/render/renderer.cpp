#include "render/renderer.hpp"

#include "base/profiler.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace terrane {
namespace {

/// `Frame` in frame.glsl.
struct FrameUniforms {
    glm::mat4 viewProjection;
    glm::vec4 screenRight, screenUp, screenForward, cameraFraction, background, highlight;
};

void require(bool created)
{
    if (!created)
        abortWith("the graphics driver is out of memory");
}

glm::vec4 backgroundOf(const Scene& scene)
{
    const Colour colour = scene.background.value_or(0);
    return {glm::vec3(colour >> 16, colour >> 8 & 255, colour & 255) / 255.0f, scene.background ? 1 : 0};
}

} // namespace

Renderer::Renderer(QRhi& rhi, QRhiRenderTarget& target)
    : rhi_(rhi),
      pool_(rhi),
      chunkStride_(static_cast<quint32>(rhi.ubufAligned(sizeof(glm::vec4)))),
      frameUniforms_(rhi.newBuffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, sizeof(FrameUniforms))),
      chunkUniforms_(rhi.newBuffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, 0)),
      bindings_(rhi.newShaderResourceBindings())
{
    using Binding = QRhiShaderResourceBinding;
    require(frameUniforms_->create());
    bindings_->setBindings(
        {Binding::uniformBuffer(0, Binding::VertexStage | Binding::FragmentStage, frameUniforms_.get()),
         Binding::uniformBufferWithDynamicOffset(1, Binding::VertexStage, chunkUniforms_.get(), sizeof(glm::vec4))});
    reserveChunkUniforms(1024);
    pipelines_ = std::make_unique<Pipelines>(rhi, target, *bindings_);
}

void Renderer::reserveChunkUniforms(std::size_t chunks)
{
    if (chunks * chunkStride_ <= chunkUniforms_->size())
        return;
    chunkUniforms_->setSize(static_cast<quint32>(std::bit_ceil(chunks)) * chunkStride_);
    require(chunkUniforms_->create() && bindings_->create());
}

void Renderer::receive(QRhiCommandBuffer& commands, Streamer& streamer, const Observer& observer)
{
    constexpr std::size_t portion = 256 << 10;
    constexpr int mostPortions = 32;
    if (!streamer.hasUpdates())
        return;
    const ProfileScope scope(Zone::Upload);
    const auto deadline = Clock::now() + std::chrono::milliseconds(3);
    for (int portions = 0; portions < mostPortions && Clock::now() < deadline && streamer.hasUpdates(); ++portions)
        for (const MeshUpdate& update : streamer.takeUpdates(portion)) {
            // A batch each: uploads within one batch are not ordered, and a freed slice may be reused at once.
            QRhiResourceUpdateBatch* uploads = rhi_.nextResourceUpdateBatch();
            const Result<> applied = pool_.apply(update, *uploads);
            commands.resourceUpdate(uploads);
            orAbort(applied);
            if (observer)
                observer(update);
        }
}

void Renderer::writeUniforms(const Scene& scene, QSize size)
{
    const Camera& camera = scene.camera;
    const glm::dvec2 extent = camera.halfExtent(1.0 * size.width() / size.height());
    const glm::dvec3 cameraVoxel = glm::floor(camera.position);
    // The near plane moves out as far as it can, since depth precision is in proportion to it.
    const double nearPlane = std::max(0.1, 0.9 * list_.nearest) / glm::length(glm::dvec3(extent, 1));
    const glm::dmat4 projection =
        glm::perspective(glm::radians(camera.fieldOfView), extent.x / extent.y, nearPlane, list_.furthest);
    const glm::dmat4 view = glm::lookAt({}, camera.forward(), camera.up());

    const FrameUniforms frame{glm::make_mat4(rhi_.clipSpaceCorrMatrix().constData()) * glm::mat4(projection * view),
                              {camera.right() * extent.x, 0},
                              {camera.up() * extent.y, 0},
                              {camera.forward(), 0},
                              {camera.position - cameraVoxel, 2 * extent.y / size.height()},
                              backgroundOf(scene),
                              {glm::dvec3(scene.highlight.value_or(glm::ivec3())) - cameraVoxel, scene.distance}};
    std::memcpy(frameUniforms_->beginFullDynamicBufferUpdateForCurrentFrame(), &frame, sizeof(frame));
    frameUniforms_->endFullDynamicBufferUpdateForCurrentFrame();

    reserveChunkUniforms(list_.chunks.size());
    char* next = chunkUniforms_->beginFullDynamicBufferUpdateForCurrentFrame();
    for (const DrawList::Visible& chunk : list_.chunks) {
        const glm::vec4 origin(glm::dvec3(chunk.entry->position * chunkSide) - cameraVoxel, 0);
        std::memcpy(next, &origin, sizeof(origin));
        next += chunkStride_;
    }
    chunkUniforms_->endFullDynamicBufferUpdateForCurrentFrame();
}

FrameStatistics Renderer::draw(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const Scene& scene)
{
    const ProfileScope scope(Zone::Draw);
    const QSize size = target.pixelSize();
    list_.build(pool_, scene.camera, 1.0 * size.width() / size.height(), scene.distance);
    writeUniforms(scene, size);

    FrameStatistics statistics{.chunks = list_.chunks.size(), .pool = pool_.usage()};
    const auto use = [&](QRhiGraphicsPipeline& pipeline) {
        commands.setGraphicsPipeline(&pipeline);
        commands.setViewport({0, 0, static_cast<float>(size.width()), static_cast<float>(size.height())});
    };
    const auto drawStrips = [&](std::uint32_t chunk, std::uint32_t instances) {
        const QRhiCommandBuffer::DynamicOffset offset(1, chunk * chunkStride_);
        commands.setShaderResources(bindings_.get(), 1, &offset);
        commands.draw(4, instances);
        ++statistics.draws;
    };
    const auto drawQuads = [&](QRhiGraphicsPipeline& pipeline, std::span<const DrawList::Draw> draws) {
        use(pipeline);
        for (const DrawList::Draw& draw : draws) {
            // OpenGL has no base instance here, so the range starts through the buffer's offset.
            const Slice& slice = list_.chunks[draw.chunk].entry->slice;
            const QRhiCommandBuffer::VertexInput input(pool_.buffer(slice),
                                                       slice.offset + draw.firstQuad * sizeof(Quad));
            commands.setVertexInput(0, 1, &input);
            drawStrips(draw.chunk, draw.quadCount);
            statistics.quads += draw.quadCount;
        }
    };

    commands.beginPass(&target, Qt::black, {1, 0});
    drawQuads(*pipelines_->opaque, list_.opaque);
    drawQuads(*pipelines_->cutout, list_.cutout);
    use(*pipelines_->sky);
    drawStrips(0, 1);
    drawQuads(*pipelines_->blended, list_.blended);
    if (scene.highlight) {
        use(*pipelines_->highlight);
        drawStrips(0, cubeFaceCount);
    }
    commands.endPass();
    return statistics;
}

} // namespace terrane
