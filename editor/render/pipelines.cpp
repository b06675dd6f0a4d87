#include "render/pipelines.hpp"

#include "mesh/quad.hpp"

#include <QFile>

namespace terrane {
namespace {

QShader loadShader(const char* name)
{
    QFile file(QStringLiteral(":/shaders/%1.qsb").arg(name));
    if (!file.open(QIODevice::ReadOnly))
        abortWith("this build lacks the shader {}", name);
    return QShader::fromSerialized(file.readAll());
}

struct Style {
    const char* vertex;
    const char* fragment;
    bool quads = false, cullsBack = false, writesDepth = false, blends = false;
};

} // namespace

Pipelines::Pipelines(QRhi& rhi, QRhiRenderTarget& target, QRhiShaderResourceBindings& layout)
{
    const auto make = [&](const Style& style) {
        std::unique_ptr<QRhiGraphicsPipeline> pipeline(rhi.newGraphicsPipeline());
        pipeline->setShaderStages({{QRhiShaderStage::Vertex, loadShader(style.vertex)},
                                   {QRhiShaderStage::Fragment, loadShader(style.fragment)}});
        if (style.quads) {
            QRhiVertexInputLayout input;
            input.setBindings({{sizeof(Quad), QRhiVertexInputBinding::PerInstance}});
            input.setAttributes({{0, 0, QRhiVertexInputAttribute::UInt4, 0}});
            pipeline->setVertexInputLayout(input);
        }
        QRhiGraphicsPipeline::TargetBlend blend;
        blend.enable = style.blends;
        blend.srcColor = QRhiGraphicsPipeline::SrcAlpha;
        pipeline->setTargetBlends({blend});
        pipeline->setTopology(QRhiGraphicsPipeline::TriangleStrip);
        pipeline->setCullMode(style.cullsBack ? QRhiGraphicsPipeline::Back : QRhiGraphicsPipeline::None);
        pipeline->setDepthTest(true);
        pipeline->setDepthOp(QRhiGraphicsPipeline::LessOrEqual);
        pipeline->setDepthWrite(style.writesDepth);
        pipeline->setSampleCount(target.sampleCount());
        pipeline->setShaderResourceBindings(&layout);
        pipeline->setRenderPassDescriptor(target.renderPassDescriptor());
        if (!pipeline->create())
            abortWith("the {} driver refused the shaders {} and {}; Terrane needs OpenGL 3.3 or Vulkan",
                      rhi.backendName(), style.vertex, style.fragment);
        return pipeline;
    };
    opaque =
        make({.vertex = "quad.vert", .fragment = "quad.frag", .quads = true, .cullsBack = true, .writesDepth = true});
    cutout = make({.vertex = "quad.vert", .fragment = "cutout.frag", .quads = true, .writesDepth = true});
    sky = make({.vertex = "sky.vert", .fragment = "sky.frag"});
    blended = make({.vertex = "quad.vert", .fragment = "blended.frag", .quads = true, .blends = true});
    highlight = make({.vertex = "highlight.vert", .fragment = "highlight.frag", .blends = true});
}

} // namespace terrane
