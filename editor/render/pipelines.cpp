#include "render/pipelines.hpp"

#include "mesh/quad.hpp"
#include "render/marks.hpp"

#include <QFile>
#include <ranges>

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
    /// Of one instance, each of 16 bytes.
    std::vector<QRhiVertexInputAttribute::Format> attributes{};
    bool cullsBack = false, writesDepth = false, blends = false;
};

} // namespace

Pipelines::Pipelines(QRhi& rhi, QRhiRenderTarget& target, QRhiShaderResourceBindings& layout)
{
    const auto make = [&](const Style& style) {
        std::unique_ptr<QRhiGraphicsPipeline> pipeline(rhi.newGraphicsPipeline());
        pipeline->setShaderStages({{QRhiShaderStage::Vertex, loadShader(style.vertex)},
                                   {QRhiShaderStage::Fragment, loadShader(style.fragment)}});
        std::vector<QRhiVertexInputAttribute> attributes;
        for (const auto& [index, format] : std::views::enumerate(style.attributes))
            attributes.emplace_back(0, index, format, 16 * index);
        QRhiVertexInputLayout input;
        if (!attributes.empty())
            input.setBindings({{static_cast<quint32>(16 * attributes.size()), QRhiVertexInputBinding::PerInstance}});
        input.setAttributes(attributes.begin(), attributes.end());
        pipeline->setVertexInputLayout(input);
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
    static_assert(sizeof(Quad) == 16 && sizeof(MarkInstance) == 3 * 16);
    const std::vector quad{QRhiVertexInputAttribute::UInt4};
    opaque = make(
        {.vertex = "quad.vert", .fragment = "quad.frag", .attributes = quad, .cullsBack = true, .writesDepth = true});
    cutout = make({.vertex = "quad.vert", .fragment = "cutout.frag", .attributes = quad, .writesDepth = true});
    sky = make({.vertex = "sky.vert", .fragment = "sky.frag"});
    blended = make({.vertex = "quad.vert", .fragment = "blended.frag", .attributes = quad, .blends = true});
    marks = make({.vertex = "mark.vert",
                  .fragment = "mark.frag",
                  .attributes = std::vector(3, QRhiVertexInputAttribute::Float4),
                  .blends = true});
}

} // namespace terrane
