#include "render/renderer.hpp"

#include <QColor>

#include <ranges>

namespace terrane {
namespace {

Shading shadingOf(const Scene& scene)
{
    if (scene.overlay != Overlay::None)
        return Shading::Overlaid;
    return scene.effects.shadowTexels > 0 ? Shading::Shadowed : Shading::Plain;
}

} // namespace

/// Records one render pass, which lasts as long as the recorder.
class Renderer::Recorder {
public:
    using Viewports = std::vector<QRhiViewport>;

    std::size_t draws = 0, quads = 0;

    /// There is a viewport for each layer.
    Recorder(Renderer& renderer, QRhiCommandBuffer& commands, QRhiRenderTarget& target, Viewports viewports)
        : renderer_(renderer),
          commands_(commands),
          target_(target),

          viewports_(std::move(viewports))
    {
        commands.beginPass(&target, Qt::black, {1, 0});
    }
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() { commands_.endPass(); }

    void use(Pass pass, Shading shading = Shading::Plain)
    {
        commands_.setGraphicsPipeline(
            &renderer_.pipelines_.of(pass, shading, target_, renderer_.resources_.bindingsFor(target_, nullptr)));
        layer_.reset();
    }

    void drawStrips(int layer, std::uint32_t count, QRhiCommandBuffer::VertexInput instances = {})
    {
        select(layer, 0, nullptr);
        if (instances.first)
            commands_.setVertexInput(0, 1, &instances);
        commands_.draw(4, count);
        ++draws;
    }

    void drawQuads(Pass pass, Shading shading, const Draws& list)
    {
        if (!list.all().empty())
            use(pass, shading);
        for (const auto& [index, span] : list.all()) {
            // OpenGL has no base instance here, so the range starts through the buffer's offset.
            const DrawItem& item = renderer_.items_[index];
            const QRhiCommandBuffer::VertexInput input(renderer_.meshes_.pool().buffer(item.mesh->slice),
                                                       item.mesh->slice.offset +
                                                           sizeof(Quad) * quadsPerInstance * span.firstInstance);
            select(item.layer, index, item.mesh->atlas.get());
            commands_.setVertexInput(0, 1, &input, renderer_.resources_.indices());
            commands_.drawIndexed(6 * quadsPerInstance, span.instances);
            ++draws;
            quads += span.quads;
        }
    }

private:
    void select(int layer, std::uint32_t item, const Atlas* atlas)
    {
        if (std::exchange(layer_, layer) != layer)
            commands_.setViewport(viewports_[layer]);
        const auto offset = renderer_.resources_.offsetOf(item);
        commands_.setShaderResources(&renderer_.resources_.bindingsFor(target_, atlas), 1, &offset);
    }

    Renderer& renderer_;
    QRhiCommandBuffer& commands_;
    QRhiRenderTarget& target_;

    Viewports viewports_;
    std::optional<int> layer_;
};

void Renderer::request(Streamer& streamer, const Scene& scene, int pictureHeight)
{
    streamer.setShowsBiomes(scene.overlay == Overlay::Biomes);
    streamer.setField(scene.field);
    streamer.setCut(scene.cut);
    streamer.setModels(scene.models);
    streamer.setFocus(scene.focus(pictureHeight));
}

void Renderer::receive(QRhiCommandBuffer& commands, Streamer& streamer, const Scene& scene, const Observer& observer,
                       Clock::duration lastFrameTime)
{
    constexpr std::size_t batchBytes = 256 << 10;
    constexpr std::chrono::milliseconds baseTime(3);
    const std::int64_t budgets = std::clamp<std::int64_t>(lastFrameTime / baseTime / 10, 1, 32);
    const std::int64_t maxBatches = 32 * budgets;
    if (!streamer.hasUpdates())
        return;
    const ProfileScope scope(Zone::Upload);
    const auto deadline = Clock::now() + baseTime * budgets;
    for (int batches = 0; batches < maxBatches && Clock::now() < deadline && streamer.hasUpdates(); ++batches) {
        const std::vector<MeshUpdate> updates = streamer.takeUpdates(batchBytes);
        meshes_.apply(updates, scene.camera.position, commands);
        if (observer)
            std::ranges::for_each(updates, observer);
    }
}

FrameStatistics Renderer::draw(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const Scene& scene,
                               std::optional<Clock::time_point> now)
{
    const ProfileScope scope(Zone::Draw);
    const glm::vec2 size(target.pixelSize().width(), target.pixelSize().height());
    const DrawList::View view{scene.camera, 1.0 * size.x / size.y, scene.distance,
                              2 * scene.camera.halfExtent(1).y / size.y, rhi_.isClipDepthZeroToOne() ? 0.0 : -1.0};
    const Shading shading = shadingOf(scene);
    meshes_.advance(scene.effects.fades ? now : std::nullopt);
    if (scene.cullsBuried)
        occlusion_.trace(meshes_, scene.camera, view.aspect);
    else
        occlusion_.clear();
    items_.clear();
    const DrawList list(meshes_, occlusion_, view, items_);
    Shadows::Work shadowWork;
    if (shading == Shading::Shadowed)
        shadowWork = shadows_.plan(meshes_, scene, !now, view.nearClip, items_);
    else
        shadows_ = {};
    const std::vector<MarkInstance> marks = projectLines(scene.marks.lines, scene.camera, size, scene.pixelRatio);
    resources_.prepare(commands, scene.effects.shadowTexels, items_);
    resources_.write(FrameUniforms::of(scene, target.pixelSize(), rhi_, meshes_, list, shadows_), items_,
                     scene.camera.position, marks);

    std::size_t shadowDraws = 0;
    for (const auto& [map, casters] : std::views::enumerate(shadowWork)) {
        if (!casters)
            continue;
        const auto side = static_cast<float>(scene.effects.shadowTexels);
        Recorder pass(*this, commands, resources_.shadowTarget(map),
                      Recorder::Viewports(Shadows::mapCount, {0, 0, side, side}));
        pass.drawQuads(Pass::Casters, Shading::Plain, *casters);
        shadowDraws += pass.draws;
    }

    // There is a viewport for each depth slice, and then one for the whole depth range.
    constexpr float third = 1.0f / DrawList::sliceCount;
    Recorder pass(*this, commands, target,
                  {{0, 0, size.x, size.y, 0, third},
                   {0, 0, size.x, size.y, third, 2 * third},
                   {0, 0, size.x, size.y, 2 * third, 1},
                   {0, 0, size.x, size.y}});
    pass.drawQuads(Pass::Opaque, shading, list.opaque);
    pass.drawQuads(Pass::FarOpaque, shading, list.farOpaque);
    pass.drawQuads(Pass::Cutout, shading, list.cutout);
    pass.use(Pass::Sky);
    pass.drawStrips(DrawList::sliceCount, 1);
    pass.drawQuads(Pass::Blended, shading, list.blended);
    if (!marks.empty()) {
        pass.use(Pass::Marks);
        pass.drawStrips(DrawList::sliceCount, static_cast<std::uint32_t>(marks.size()), {resources_.marks(), 0});
    }
    return {pass.quads, pass.draws, list.meshCount, shadowDraws, list.quadsInView, meshes_.pool().usage()};
}

} // namespace terrane
