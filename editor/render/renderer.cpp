#include "render/renderer.hpp"

#include "base/profiler.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace terrane {
namespace {

/// `Tint` in frame.glsl.
struct TintUniforms {
    glm::vec4 low, high, colour;
};

/// `Frame` in frame.glsl.
struct FrameUniforms {
    glm::mat4 viewProjection;
    glm::vec4 screenRight, screenUp, screenForward, cameraFraction, background, cuts;
    TintUniforms selection, tool;
};

/// `Item` in item.glsl.
struct ItemUniforms {
    glm::vec4 origin, depth;
};

void require(bool created)
{
    if (!created)
        abortWith("the graphics driver is out of memory");
}

glm::vec4 backgroundOf(const Scene& scene)
{
    return {channelsOf(scene.background.value_or(0)), scene.background ? 1 : 0};
}

TintUniforms uniformsOf(const std::optional<Marks::Tint>& tint, glm::dvec3 cameraVoxel, float strength)
{
    if (!tint)
        return {};
    return {{glm::dvec3(tint->box.min) - cameraVoxel, std::to_underlying(tint->outline)},
            {glm::dvec3(tint->box.max + 1) - cameraVoxel, 0},
            {channelsOf(tint->colour), strength}};
}

} // namespace

Renderer::Renderer(QRhi& rhi, QRhiRenderTarget& target)
    : rhi_(rhi),
      pool_(rhi),
      itemStride_(static_cast<quint32>(rhi.ubufAligned(sizeof(ItemUniforms)))),
      frameUniforms_(rhi.newBuffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, sizeof(FrameUniforms))),
      itemUniforms_(rhi.newBuffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, 0)),
      marks_(rhi.newBuffer(QRhiBuffer::Dynamic, QRhiBuffer::VertexBuffer, 0)),
      bindings_(rhi.newShaderResourceBindings())
{
    using Binding = QRhiShaderResourceBinding;
    require(frameUniforms_->create());
    bindings_->setBindings(
        {Binding::uniformBuffer(0, Binding::VertexStage | Binding::FragmentStage, frameUniforms_.get()),
         Binding::uniformBufferWithDynamicOffset(1, Binding::VertexStage | Binding::FragmentStage, itemUniforms_.get(),
                                                 sizeof(ItemUniforms))});
    reserveItemUniforms(1024);
    pipelines_ = std::make_unique<Pipelines>(rhi, target, *bindings_);
}

void Renderer::reserveItemUniforms(std::size_t items)
{
    if (items * itemStride_ <= itemUniforms_->size())
        return;
    itemUniforms_->setSize(static_cast<quint32>(std::bit_ceil(items)) * itemStride_);
    require(itemUniforms_->create() && bindings_->create());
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

void Renderer::writeFrameUniforms(const Scene& scene, QSize size)
{
    const Camera& camera = scene.camera;
    const glm::dvec2 extent = camera.halfExtent(1.0 * size.width() / size.height());
    const glm::dvec3 cameraVoxel = glm::floor(camera.position);
    // Its depths are unused: each slice has its own.
    const glm::dmat4 projection = glm::perspective(glm::radians(camera.fieldOfView), extent.x / extent.y, 1.0, 2.0);
    const glm::dmat4 view = glm::lookAt({}, camera.forward(), camera.up());

    const FrameUniforms frame{glm::make_mat4(rhi_.clipSpaceCorrMatrix().constData()) * glm::mat4(projection * view),
                              {camera.right() * extent.x, 0},
                              {camera.up() * extent.y, 0},
                              {camera.forward(), scene.distance},
                              {camera.position - cameraVoxel, 2 * extent.y / size.height()},
                              backgroundOf(scene),
                              glm::make_vec4(list_.cuts.data()),
                              uniformsOf(scene.marks.selection, cameraVoxel, 0.2f),
                              uniformsOf(scene.marks.tool, cameraVoxel, 0.27f)};
    std::memcpy(frameUniforms_->beginFullDynamicBufferUpdateForCurrentFrame(), &frame, sizeof(frame));
    frameUniforms_->endFullDynamicBufferUpdateForCurrentFrame();
}

void Renderer::writeItemUniforms(const Scene& scene)
{
    std::array<glm::vec4, DrawList::sliceCount> depths{};
    for (int slice = 0; slice < DrawList::sliceCount; ++slice) {
        // A slice starts a little inside the one before, so that no crack opens between them.
        const double nearest = 0.998 * list_.cuts[slice];
        const double furthest = list_.cuts[slice + 1];
        const double atNearest = rhi_.isClipDepthZeroToOne() ? 0 : -1;
        const double scale = (furthest - atNearest * nearest) / (furthest - nearest);
        depths[slice] = {scale, (atNearest - scale) * nearest, list_.cuts[slice], 0};
    }

    reserveItemUniforms(list_.items.size());
    char* next = itemUniforms_->beginFullDynamicBufferUpdateForCurrentFrame();
    const auto write = [&](const ItemUniforms& uniforms) {
        std::memcpy(next, &uniforms, sizeof(uniforms));
        next += itemStride_;
    };
    for (const DrawList::Item& item : list_.items) {
        const MeshPool::Entry& entry = *item.entry;
        const bool far = entry.level != voxelLevel;
        const glm::dvec3 origin(entry.corner.x, far ? 0 : entry.corner.y, entry.corner.z);
        write({{origin - glm::floor(scene.camera.position), far ? 1 << entry.level : 0}, depths[item.slice]});
    }
    itemUniforms_->endFullDynamicBufferUpdateForCurrentFrame();
}

quint32 Renderer::writeMarks(const Scene& scene, QSize size)
{
    const std::vector<MarkInstance> instances =
        projectLines(scene.marks.lines, scene.camera, {size.width(), size.height()}, scene.pixelRatio);
    const auto bytes = std::as_bytes(std::span(instances));
    if (bytes.empty())
        return 0;
    if (bytes.size() > marks_->size()) {
        marks_->setSize(static_cast<quint32>(std::bit_ceil(bytes.size())));
        require(marks_->create());
    }
    std::memcpy(marks_->beginFullDynamicBufferUpdateForCurrentFrame(), bytes.data(), bytes.size());
    marks_->endFullDynamicBufferUpdateForCurrentFrame();
    return static_cast<quint32>(instances.size());
}

FrameStatistics Renderer::draw(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const Scene& scene)
{
    const ProfileScope scope(Zone::Draw);
    const QSize size = target.pixelSize();
    list_.build(pool_, scene.camera, 1.0 * size.width() / size.height(), scene.distance);
    writeFrameUniforms(scene, size);
    writeItemUniforms(scene);
    const quint32 markCount = writeMarks(scene, size);

    FrameStatistics statistics{.chunks = list_.meshCount, .pool = pool_.usage()};
    std::optional<int> currentSlice;
    const auto use = [&](QRhiGraphicsPipeline& pipeline) {
        commands.setGraphicsPipeline(&pipeline);
        currentSlice.reset();
    };
    const auto drawStrips = [&](int slice, std::uint32_t uniforms, std::uint32_t instances) {
        constexpr float share = 1.0f / DrawList::sliceCount;
        if (std::exchange(currentSlice, slice) != slice)
            commands.setViewport({0, 0, static_cast<float>(size.width()), static_cast<float>(size.height()),
                                  static_cast<float>(slice) * share, static_cast<float>(slice + 1) * share});
        const QRhiCommandBuffer::DynamicOffset offset(1, uniforms * itemStride_);
        commands.setShaderResources(bindings_.get(), 1, &offset);
        commands.draw(4, instances);
        ++statistics.draws;
    };
    const auto drawQuads = [&](QRhiGraphicsPipeline& pipeline, std::span<const DrawList::Draw> draws) {
        use(pipeline);
        for (const DrawList::Draw& draw : draws) {
            // OpenGL has no base instance here, so the range starts through the buffer's offset.
            const Slice& slice = list_.items[draw.item].entry->slice;
            const QRhiCommandBuffer::VertexInput input(pool_.buffer(slice),
                                                       slice.offset + draw.firstQuad * sizeof(Quad));
            commands.setVertexInput(0, 1, &input);
            drawStrips(list_.items[draw.item].slice, draw.item, draw.quadCount);
            statistics.quads += draw.quadCount;
        }
    };

    commands.beginPass(&target, Qt::black, {1, 0});
    drawQuads(*pipelines_->opaque, list_.opaque);
    drawQuads(*pipelines_->cutout, list_.cutout);
    use(*pipelines_->sky);
    drawStrips(DrawList::sliceCount - 1, 0, 1);
    drawQuads(*pipelines_->blended, list_.blended);
    if (markCount > 0) {
        use(*pipelines_->marks);
        const QRhiCommandBuffer::DynamicOffset offset(1, 0);
        const QRhiCommandBuffer::VertexInput input(marks_.get(), 0);
        commands.setViewport({0, 0, static_cast<float>(size.width()), static_cast<float>(size.height())});
        commands.setShaderResources(bindings_.get(), 1, &offset);
        commands.setVertexInput(0, 1, &input);
        commands.draw(4, markCount);
    }
    commands.endPass();
    return statistics;
}

} // namespace terrane
