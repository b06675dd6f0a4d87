#include "model/block_picture.hpp"

#include "voxel/models/block_models.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace terrane {
namespace {

struct PaintedFace {
    ModelFace face;
    Material material;
    glm::vec3 paint;
};

std::vector<PaintedFace> facesToDraw(const BlockLook& look, const BlockModels& models)
{
    constexpr std::size_t eastAndWest = 0b1010;
    const BlockModel& model = *look.model;
    const Colour paint = look.colourUnder(models.tintOf(model.tintKind(), defaultTint));
    std::vector<PaintedFace> faces;
    for (int side = 0; side < cubeFaceCount && model.sides[side] != nullptr; ++side) {
        ModelFace face = ModelFace::ofBox(glm::vec3(0), glm::vec3(1), static_cast<Face>(side));
        face.uvRight /= model.sides[side]->span();
        face.uvDown /= model.sides[side]->span();
        faces.push_back({face, *model.sides[side], toLinear(paint)});
    }
    if (!model.choices.empty())
        for (const Atlas::LooseFace* face : model.choices[model.choosesByJoins ? eastAndWest : 0])
            faces.push_back({*face, *face->material, toLinear(face->colour != 0 ? face->colour : paint)});
    return faces;
}

/// Paints faces in any order. A place on the canvas has its depth as z.
class FaceCanvas {
public:
    explicit FaceCanvas(int side) : image(side, side, QImage::Format_ARGB32), depths_(image.sizeInBytes() / 4, 1e9f)
    {
        image.fill(Qt::transparent);
    }

    void paint(const PaintedFace& painted, const ModelFace& placed, float light)
    {
        const glm::mat2 edges{glm::vec2(placed.right), glm::vec2(placed.down)};
        const float area = glm::determinant(edges);
        if (std::abs(area) < 0.01f || (area < 0 && (painted.material.flags & Material::TwoSided) == 0))
            return;
        const glm::mat2 toFace = glm::inverse(edges);
        const glm::vec2 corner(placed.corner);
        const auto limitOf = [&](auto extreme) {
            const glm::vec2 limit = corner + extreme(edges[0]) + extreme(edges[1]);
            return glm::clamp(glm::ivec2(limit), 0, image.width() - 1);
        };
        const glm::ivec2 low = limitOf([](glm::vec2 edge) { return glm::min(edge, 0.0f); });
        const glm::ivec2 high = limitOf([](glm::vec2 edge) { return glm::max(edge, 0.0f); });
        for (int y = low.y; y <= high.y; ++y)
            for (int x = low.x; x <= high.x; ++x) {
                const glm::vec2 along = toFace * (glm::vec2(x, y) + 0.5f - corner);
                const float depth = placed.corner.z + along.x * placed.right.z + along.y * placed.down.z;
                float& nearest = depths_[y * image.width() + x];
                if (along != glm::clamp(along, 0.0f, 1.0f) || depth > nearest + 1e-3f)
                    continue;
                const std::uint32_t texel =
                    painted.material.texture->at(placed.uv + along.x * placed.uvRight + along.y * placed.uvDown);
                const float cover = painted.material.coverOf(texel);
                if (cover < 0.1f)
                    continue;
                const MeanColour colour = painted.material.lightOf(texel);
                nearest = depth;
                image.setPixel(x, y,
                               fromLinear(light * (colour.plain + colour.tinted * painted.paint)) |
                                   static_cast<QRgb>(255 * std::sqrt(cover)) << 24);
            }
    }

    QImage image;

private:
    std::vector<float> depths_;
};

} // namespace

QImage drawBlock(Block block, const BlockLooks& looks, int pixels)
{
    constexpr int samples = 2;
    const BlockLook look = looks.drawn(block);
    const std::vector<PaintedFace> faces = facesToDraw(look, *looks.models());
    // Most blocks face north, but stairs climb that way. A plant is best seen from its own height.
    const float side = block.name().ends_with("_stairs") ? -1.0f : 1.0f;
    const glm::vec3 ahead = glm::normalize(glm::vec3(-0.9f, look.form == Form::Plant ? -0.3f : -0.78f, side));
    const glm::vec3 right = glm::normalize(glm::cross(ahead, glm::vec3(0, 1, 0)));
    const glm::mat3 view = glm::transpose(glm::mat3(right, glm::cross(ahead, right), ahead));
    glm::vec3 low(9);
    glm::vec3 high(-9);
    for (const PaintedFace& painted : faces)
        for (int corner = 0; corner < 4; ++corner) {
            low = glm::min(low, view * painted.face.cornerAt(corner));
            high = glm::max(high, view * painted.face.cornerAt(corner));
        }
    // A small block is enlarged, but not to the size of a whole one.
    FaceCanvas canvas(pixels * samples);
    const float size = std::max(high.x - low.x, high.y - low.y);
    const float scale = static_cast<float>(canvas.image.width()) / std::max(1.04f * size, 0.55f + 0.7f * size);
    glm::mat4 toCanvas(scale * view);
    toCanvas[3] = {static_cast<float>(canvas.image.width()) / 2 - scale * (low + high) / 2.0f, 1};
    for (const PaintedFace& painted : faces) {
        const glm::vec3 normal = painted.face.normal();
        ModelFace placed = painted.face;
        placed.transform(toCanvas);
        canvas.paint(painted, placed, placed.isShaded ? glm::dot(normal * normal, {0.66f, 1.08f, 0.44f}) : 1);
    }
    return canvas.image.scaled(pixels, pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace terrane
