#pragma once

#include <rhi/qrhi.h>

#include <map>
#include <memory>

namespace terrane {

enum class Pass : std::uint8_t { Casters, Opaque, FarOpaque, Cutout, Sky, Blended, Marks };
/// Each mode has its own shader, since a software renderer pays for both sides of a branch.
enum class Shading : std::uint8_t { Plain, Shadowed, Overlaid };

/// Creates each pipeline on first use.
class Pipelines {
public:
    /// Throws if the driver refuses the pipeline.
    QRhiGraphicsPipeline& of(Pass pass, Shading shading, QRhiRenderTarget& target, QRhiShaderResourceBindings& layout);

private:
    /// The key's last part is the sample count.
    std::map<std::tuple<Pass, Shading, int>, std::unique_ptr<QRhiGraphicsPipeline>> cache_;
};

} // namespace terrane
