#pragma once

#include <rhi/qrhi.h>

#include <map>
#include <memory>

namespace terrane {

enum class Pass : std::uint8_t { Casters, Opaque, Cutout, Sky, Blended, Marks };
/// Each is a shader of its own, since a software renderer pays for both sides of a branch.
enum class Shading : std::uint8_t { Plain, Shadowed, Overlaid };

/// Makes each pipeline when it is first wanted.
class Pipelines {
public:
    /// Aborts if the driver refuses it.
    QRhiGraphicsPipeline& of(Pass pass, Shading shading, QRhiRenderTarget& target, QRhiShaderResourceBindings& layout);

private:
    /// Also by sample count.
    std::map<std::tuple<Pass, Shading, int>, std::unique_ptr<QRhiGraphicsPipeline>> made_;
};

} // namespace terrane
