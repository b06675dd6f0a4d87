#include "render/uniforms.hpp"

#include "render/daylight.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <QMatrix4x4>

namespace terrane {
namespace {

FrameUniforms::Tint uniformsOf(const std::optional<Marks::Tint>& tint, glm::dvec3 cameraVoxel, float strength)
{
    if (!tint)
        return {};
    return {{glm::dvec3(tint->box.min) - cameraVoxel, std::to_underlying(tint->outline)},
            {glm::dvec3(tint->box.max + 1) - cameraVoxel, 0},
            {channelsOf(tint->colour), strength}};
}

} // namespace

FrameUniforms FrameUniforms::of(const Scene& scene, const DrawList::View& view, const QRhi& rhi,
                                const SceneMeshes& meshes, const DrawList& list, const Shadows& shadows)
{
    constexpr double wavePeriod = 32'768; // The clouds repeat after this too.
    const Camera& camera = scene.camera;
    const glm::dvec3 eye = camera.position;
    const glm::dvec2 extent = camera.halfExtent(view.aspect);
    const glm::dvec3 cameraVoxel = glm::floor(eye);
    // The projection's depths are unused, since each slice has its own.
    const glm::dvec2 low = view.low * extent;
    const glm::dvec2 high = view.high * extent;
    const glm::dmat4 projection =
        glm::frustum(low.x, high.x, low.y, high.y, 1.0, 2.0) * glm::lookAt({}, camera.forward(), camera.up());
    const Daylight day = Daylight::at(scene.hour);

    FrameUniforms frame{glm::make_mat4(rhi.clipSpaceCorrMatrix().constData()) * glm::mat4(projection),
                        {camera.right() * extent.x, view.plantsSinkAt},
                        {camera.up() * extent.y, rhi.isYUpInFramebuffer() ? 1 : -1},
                        {camera.forward(), scene.distance},
                        {eye - cameraVoxel, view.pixelAngle},
                        {glm::mod(eye.x, wavePeriod), eye.y, glm::mod(eye.z, wavePeriod), meshes.depthAt(eye)},
                        {channelsOf(scene.background.value_or(0)), scene.background ? 1 : 0},
                        glm::make_vec4(list.cuts.data()),
                        uniformsOf(scene.marks.selection, cameraVoxel, 0.2f),
                        uniformsOf(scene.marks.tool, cameraVoxel, 0.27f),
                        {day.toSun, day.night},
                        {day.toLight, std::to_underlying(scene.overlay)},
                        {day.direct, scene.overlay == Overlay::None ? scene.effects.shadowTexels : 0},
                        {day.ambient, scene.hour},
                        {day.zenith, 0},
                        {day.horizon, scene.background ? 0 : day.mist},
                        {day.glow, 0},
                        {}};
    for (int map = 0; map < Shadows::mapCount; ++map)
        frame.toShadowMap[map] = shadows.transform(map, eye);
    return frame;
}

ItemUniforms ItemUniforms::of(const DrawItem& item, glm::dvec3 eye)
{
    const int level = item.mesh->level;
    return {{item.mesh->origin - glm::floor(eye), level == voxelLevel ? 0 : 1 << level},
            {item.depth, 0, item.layer},
            {item.dither.from, item.dither.to, item.quadrants, std::floor(item.floor)}};
}

} // namespace terrane
