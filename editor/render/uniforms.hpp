#pragma once

#include "render/draw_list.hpp"
#include "render/shadows.hpp"

#include <QSize>

namespace terrane {

/// Matches `Frame` in frame.glsl.
struct FrameUniforms {
    struct Tint {
        glm::vec4 low, high, colour;
    };

    glm::mat4 viewProjection;
    glm::vec4 screenRight, screenUp, screenForward, cameraFraction, cameraPlace, background, cuts;
    Tint selection, tool;
    glm::vec4 toSun, toLight, direct, ambient, zenith, horizon, glow;
    std::array<glm::mat4, Shadows::mapCount> toShadowMap;

    static FrameUniforms of(const Scene& scene, const DrawList::View& view, const QRhi& rhi, const SceneMeshes& meshes,
                            const DrawList& list, const Shadows& shadows);
};

/// Matches `Item` in item.glsl.
struct ItemUniforms {
    glm::vec4 origin, depth, dither;

    static ItemUniforms of(const DrawItem& item, glm::dvec3 eye);
};

} // namespace terrane
