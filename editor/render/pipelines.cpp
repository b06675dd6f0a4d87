#include "render/pipelines.hpp"

#include "base/result.hpp"
#include "render/marks.hpp"
#include "render/mesh_pool.hpp"

#include <QFile>
#include <ranges>

namespace terrane {
namespace {

QShader loadShader(const std::string& name)
{
    QFile file(QStringLiteral(":/shaders/%1.qsb").arg(name.c_str()));
    if (!file.open(QIODevice::ReadOnly))
        throwError(ErrorCode::Internal, "this build lacks the shader {}", name);
    return QShader::fromSerialized(file.readAll());
}

struct Style {
    std::string vertex, fragment;
    /// Each attribute belongs to an instance and takes 16 bytes.
    std::vector<QRhiVertexInputAttribute::Format> attributes{};
    bool cullsBack = false, writesDepth = false, blends = false;
};

Style styleOf(Pass pass, Shading shading)
{
    static_assert(sizeof(Quad) == 16 && sizeof(MarkInstance) == 3 * 16);
    const std::vector quad(quadsPerInstance, QRhiVertexInputAttribute::UInt4);
    const auto shaded = [&](std::string_view name) {
        return std::format("{}_{}", std::array{"plain", "tinted", "shadowed", "overlaid"}[std::to_underlying(shading)],
                           name);
    };
    switch (pass) {
    case Pass::Casters:
        return {.vertex = "caster.vert", .fragment = "caster.frag", .attributes = quad, .writesDepth = true};
    case Pass::Heights:
        return {.vertex = "heights.vert", .fragment = "heights.frag", .attributes = quad, .writesDepth = true};
    case Pass::Present: return {.vertex = "present.vert", .fragment = "present.frag"};
    case Pass::Opaque:
    case Pass::FarOpaque: {
        const std::string name = shaded(pass == Pass::Opaque ? "cubes" : "far");
        return {name + ".vert", name + ".frag", quad, true, true};
    }
    case Pass::CornerShaded: return {"corner_shaded.vert", "corner_shaded.frag", quad, true, true};
    case Pass::Cutout:
        return {.vertex = shaded("cutout.vert"),
                .fragment = shaded("cutout.frag"),
                .attributes = quad,
                .writesDepth = true};
    case Pass::Sky: return {.vertex = "sky.vert", .fragment = shaded("sky.frag")};
    case Pass::Blended:
        return {
            .vertex = shaded("blended.vert"), .fragment = shaded("blended.frag"), .attributes = quad, .blends = true};
    case Pass::Marks: break;
    }
    return {.vertex = "mark.vert",
            .fragment = "mark.frag",
            .attributes = std::vector(3, QRhiVertexInputAttribute::Float4),
            .blends = true};
}

} // namespace

QRhiGraphicsPipeline& Pipelines::of(Pass pass, Shading shading, QRhiRenderTarget& target,
                                    QRhiShaderResourceBindings& layout, bool isStaged)
{
    const std::tuple key(pass, shading, target.sampleCount(), isStaged);
    if (const auto found = cache_.find(key); found != cache_.end())
        return *found->second;

    const Style style = styleOf(pass, shading);
    std::unique_ptr<QRhiGraphicsPipeline> pipeline(target.rhi()->newGraphicsPipeline());
    pipeline->setShaderStages(
        {{QRhiShaderStage::Vertex, loadShader(style.vertex)}, {QRhiShaderStage::Fragment, loadShader(style.fragment)}});
    std::vector<QRhiVertexInputAttribute> attributes;
    for (const auto& [index, format] : std::views::enumerate(style.attributes))
        attributes.emplace_back(0, index, format, 16 * index);
    QRhiVertexInputLayout input;
    if (!attributes.empty())
        input.setBindings({{static_cast<quint32>(16 * attributes.size()), QRhiVertexInputBinding::PerInstance}});
    input.setAttributes(attributes.begin(), attributes.end());
    pipeline->setVertexInputLayout(input);
    if (style.blends)
        pipeline->setTargetBlends({{.enable = true}}); // premultiplied
    const bool ofQuads = style.attributes.size() == quadsPerInstance;
    pipeline->setTopology(ofQuads ? QRhiGraphicsPipeline::Triangles : QRhiGraphicsPipeline::TriangleStrip);
    pipeline->setCullMode(style.cullsBack ? QRhiGraphicsPipeline::Back : QRhiGraphicsPipeline::None);
    pipeline->setDepthTest(pass != Pass::Present);
    pipeline->setDepthOp(QRhiGraphicsPipeline::LessOrEqual);
    pipeline->setDepthWrite(style.writesDepth);
    if (pass == Pass::FarOpaque || pass == Pass::CornerShaded || pass == Pass::Cutout) {
        // Far water reaches over a level shore, and would fight with it.
        pipeline->setDepthBias(-1);
        pipeline->setSlopeScaledDepthBias(-0.015f);
    }
    pipeline->setSampleCount(target.sampleCount());
    pipeline->setShaderResourceBindings(&layout);
    pipeline->setRenderPassDescriptor(target.renderPassDescriptor());
    if (!pipeline->create())
        throwError(ErrorCode::Unsupported,
                   "the {} driver refused the shaders {} and {}; Terrane needs OpenGL 3.3 or Vulkan",
                   target.rhi()->backendName(), style.vertex, style.fragment);
    return *(cache_[key] = std::move(pipeline));
}

} // namespace terrane
