#include "render/renderer.hpp"

#include "render/daylight.hpp"

#include <QColor>

#include <ranges>

namespace terrane {
namespace {

Shading shadingOf(const Scene& scene, const SceneMeshes& meshes)
{
    if (scene.overlay != Overlay::None)
        return Shading::Overlaid;
    if (scene.effects.shadowTexels > 0)
        return Shading::Shadowed;
    const bool isTinted = scene.marks.selection || scene.marks.tool || meshes.depthAt(scene.camera.position) > 0;
    return isTinted ? Shading::Tinted : Shading::Plain;
}

} // namespace

/// Records one render pass, which lasts as long as the recorder.
class Renderer::Recorder {
public:
    /// The draws are counted in `statistics`. `isStaged` says that the target is the stage's.
    Recorder(Renderer& renderer, QRhiCommandBuffer& commands, QRhiRenderTarget& target, Resources::Stage stage,
             bool isStaged, FrameStatistics& statistics)
        : renderer_(renderer),
          commands_(commands),
          target_(target),
          stage_(stage),
          isStaged_(isStaged),
          statistics_(statistics)
    {
        commands.beginPass(&target, Qt::black, {1, 0});
    }
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() { commands_.endPass(); }

    void use(Pass pass, Shading shading)
    {
        commands_.setGraphicsPipeline(&renderer_.pipelines_.of(
            pass, shading, target_, renderer_.resources_.bindingsFor(stage_, nullptr), isStaged_));
        layer_.reset();
        pass_ = pass;
    }

    void drawStrips(Pass pass, Shading shading = Shading::Plain, std::size_t count = 1,
                    QRhiCommandBuffer::VertexInput instances = {})
    {
        use(pass, shading);
        select(DrawList::sliceCount, 0, nullptr);
        if (instances.first)
            commands_.setVertexInput(0, 1, &instances);
        commands_.draw(4, static_cast<std::uint32_t>(count));
        ++statistics_.draws;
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
            ++statistics_.draws;
            statistics_.quads += span.quads;
        }
    }

private:
    void select(int layer, std::uint32_t item, const Atlas* atlas)
    {
        if (std::exchange(layer_, layer) != layer) {
            // Each depth slice has its part of the depth buffer's range, and everything else has all of it.
            const QSizeF size = target_.pixelSize();
            QRhiViewport viewport(0, 0, static_cast<float>(size.width()), static_cast<float>(size.height()));
            if (stage_ != Resources::Stage::Maps && layer < DrawList::sliceCount) {
                const float overlap = pass_ == Pass::Blended ? DrawList::sliceOverlap : 0;
                viewport.setMinDepth((static_cast<float>(layer) + overlap) / DrawList::sliceCount);
                viewport.setMaxDepth(static_cast<float>(layer + 1) / DrawList::sliceCount);
            }
            commands_.setViewport(viewport);
        }
        const auto offset = renderer_.resources_.offsetOf(item);
        commands_.setShaderResources(&renderer_.resources_.bindingsFor(stage_, atlas), 1, &offset);
    }

    Renderer& renderer_;
    QRhiCommandBuffer& commands_;
    QRhiRenderTarget& target_;

    Resources::Stage stage_;
    bool isStaged_;
    FrameStatistics& statistics_;
    Pass pass_ = Pass::Opaque;
    std::optional<int> layer_;
};

void Renderer::request(Streamer& streamer, const Scene& scene, int pictureHeight)
{
    streamer.setShowsBiomes(scene.overlay == Overlay::Biomes);
    streamer.setField(scene.field);
    streamer.setCut(scene.cut);
    streamer.setModels(scene.models);
    streamer.setFocus(scene.focus(scene.framingOf({1, pictureHeight}).size.y));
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

std::size_t Renderer::drawMaps(QRhiCommandBuffer& commands, const Shadows::Work& work)
{
    FrameStatistics counted;
    for (const auto& [map, casters] : std::views::enumerate(work))
        if (casters) {
            Recorder(*this, commands, resources_.shadowTarget(map), Resources::Stage::Maps, false, counted)
                .drawQuads(map < Shadows::sunMapCount ? Pass::Casters : Pass::Heights, Shading::Plain, *casters);
            resources_.finishShadowMap(commands, map);
        }
    return counted.draws;
}

void Renderer::drawView(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const Scene& scene, const DrawList& list,
                        std::size_t marks, FrameStatistics& statistics)
{
    using enum Resources::Stage;
    const Shading shading = shadingOf(scene, meshes_);
    const Shading fuller = shading == Shading::Plain ? Shading::Tinted : shading;
    const auto drawLand = [&](Recorder& pass) {
        pass.drawQuads(Pass::Opaque, list.voxelsFade ? fuller : shading, list.opaque);
        pass.drawQuads(shading == Shading::Plain ? Pass::CornerShaded : Pass::FarOpaque, shading, list.farClear);
        pass.drawQuads(Pass::FarOpaque, shading, list.farOpaque);
        pass.drawQuads(Pass::Cutout, shading, list.cutout);
        pass.drawQuads(Pass::Cutout, fuller, list.clouded);
        pass.drawStrips(Pass::Sky, Daylight::at(scene.hour).night == 0 ? shading : fuller);
    };
    const auto drawRest = [&](Recorder& pass) {
        pass.drawQuads(Pass::Blended, shading, list.blended);
        if (marks > 0)
            pass.drawStrips(Pass::Marks, Shading::Plain, marks, {resources_.marks(), 0});
    };
    const bool isStaged = shading == Shading::Shadowed || scene.effects.samples > 1;
    SceneTarget& stage = resources_.stage();
    stage.prepare(commands, isStaged ? target.pixelSize() : QSize(1, 1), isStaged ? scene.effects.samples : 1);
    const bool isPart = scene.framing && scene.framing->corner;
    const bool copiesLand = shading == Shading::Shadowed && !isPart && !list.blended.all().empty();
    if (copiesLand) {
        Recorder pass(*this, commands, stage.landTarget(), Land, true, statistics);
        drawLand(pass);
    }
    {
        Recorder pass(*this, commands, isStaged ? stage.pictureTarget(copiesLand) : target, Water, isStaged,
                      statistics);
        if (!copiesLand)
            drawLand(pass);
        else if (!stage.keepsColours())
            pass.drawStrips(Pass::Present);
        drawRest(pass);
    }
    if (isStaged)
        Recorder(*this, commands, target, Present, false, statistics).drawStrips(Pass::Present);
}

FrameStatistics Renderer::draw(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const Scene& scene,
                               std::optional<Clock::time_point> now)
{
    const ProfileScope scope(Zone::Draw);
    const glm::vec2 size(target.pixelSize().width(), target.pixelSize().height());
    const auto view = DrawList::View::of(scene, size, rhi_.isClipDepthZeroToOne() ? 0 : -1);
    meshes_.advance(scene.effects.fades ? now : std::nullopt);
    const Shading shading = shadingOf(scene, meshes_);
    if (scene.cullsHidden)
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
    resources_.write(FrameUniforms::of(scene, view, rhi_, meshes_, list, shadows_), items_, scene.camera.position,
                     marks);

    FrameStatistics statistics{
        0, 0, list.meshCount, drawMaps(commands, shadowWork), list.quadsInView, meshes_.pool().usage()};
    drawView(commands, target, scene, list, marks.size(), statistics);
    return statistics;
}

} // namespace terrane
