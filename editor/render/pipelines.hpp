#pragma once

#include <rhi/qrhi.h>

#include <map>
#include <memory>

namespace terrane {

enum class Pass : std::uint8_t {
    Casters,
    Heights,
    Opaque,
    FarOpaque,
    CornerShaded,
    Cutout,
    Sky,
    Blended,
    Marks,
    Present
};
/// Each mode has its own shader, since a software renderer pays for both sides of a branch.
/// `Plain` alone cannot tint a selection, show the view from under water or the sky at night, fade voxels away, or fade
/// land into clouds.
enum class Shading : std::uint8_t { Plain, Tinted, Shadowed, Overlaid };

/// Creates each pipeline on first use.
class Pipelines {
public:
    /// Throws if the driver refuses the pipeline.
    QRhiGraphicsPipeline& of(Pass pass, Shading shading, QRhiRenderTarget& target, QRhiShaderResourceBindings& layout,
                             bool isStaged);

private:
    /// The key's last parts are the sample count, and whether the target is a `SceneTarget`'s.
    std::map<std::tuple<Pass, Shading, int, bool>, std::unique_ptr<QRhiGraphicsPipeline>> cache_;
};

} // namespace terrane
