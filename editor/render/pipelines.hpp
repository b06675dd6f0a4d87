#pragma once

#include <rhi/qrhi.h>

#include <memory>

namespace terrane {

/// In the order that they are drawn. Aborts if the driver refuses one.
struct Pipelines {
    Pipelines(QRhi& rhi, QRhiRenderTarget& target, QRhiShaderResourceBindings& layout);

    std::unique_ptr<QRhiGraphicsPipeline> opaque, cutout, sky, blended, marks;
};

} // namespace terrane
