#include "model/thumbnail.hpp"

#include "lod/far_landscape.hpp"

#include <glm/geometric.hpp>

namespace terrane {
namespace {

class ModelTracer {
public:
    explicit ModelTracer(const Model& model) : model_(model), occupied_(model.clip->patches.size()) {}

    /// Returns the colour of the first block on a ray that runs down all three axes, or a clear one.
    QRgb trace(glm::dvec3 origin, glm::dvec3 direction)
    {
        constexpr std::array<float, 3> shade{0.42f, 0, 0.22f};
        const Box& box = model_.bounds;
        const glm::dvec3 entries = (glm::dvec3(box.max + 1) - origin) / direction;
        int axis = entries.x > entries.y ? 0 : 1;
        axis = entries.z > entries[axis] ? 2 : axis;
        glm::ivec3 voxel(glm::floor(origin + direction * (entries[axis] + 1e-6)));
        while (box.contains(voxel)) {
            if (const std::optional<Block> block = blockAt(voxel))
                return 0xff000000 | blend(looks_.of(*block).colourUnder(defaultTint), 0x000810, shade[axis]);
            const glm::dvec3 exits = (glm::dvec3(voxel) - origin) / direction;
            axis = exits.x < exits.y ? 0 : 1;
            axis = exits.z < exits[axis] ? 2 : axis;
            --voxel[axis];
        }
        return 0;
    }

private:
    std::optional<Block> blockAt(glm::ivec3 voxel)
    {
        const std::size_t index = model_.clip->indexOf(voxel >> 5);
        const Patch& patch = model_.clip->patches[index];
        if (!occupied_[index])
            occupied_[index] = std::make_unique<VoxelBits>(patch.occupied());
        const glm::ivec3 local = voxel & (chunkSide - 1);
        return hasVoxel(*occupied_[index], local) ? std::optional(patch.blocks.at(local)) : std::nullopt;
    }

    const Model& model_;
    BlockLooks looks_;
    std::vector<std::unique_ptr<VoxelBits>> occupied_;
};

} // namespace

QImage drawThumbnail(const Model& model, int pixels)
{
    constexpr int samples = 2;
    QImage picture(pixels * samples, pixels * samples, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    if (model.clip) {
        const glm::dvec3 ahead = glm::normalize(glm::dvec3(-0.8, -0.55, -1));
        const glm::dvec3 right = glm::normalize(glm::cross(ahead, glm::dvec3(0, 1, 0)));
        const glm::dvec3 up = glm::cross(right, ahead);
        const glm::dvec3 size = model.bounds.size();
        const double scale = std::max(glm::dot(size, glm::abs(right)), glm::dot(size, glm::abs(up))) / picture.width();
        ModelTracer tracer(model);
        for (int y = 0; y < picture.height(); ++y)
            for (int x = 0; x < picture.width(); ++x) {
                const glm::dvec2 offset = (glm::dvec2(x, y) + 0.5 - picture.width() / 2.0) * scale;
                picture.setPixel(x, y, tracer.trace(model.bounds.centre() + offset.x * right - offset.y * up, ahead));
            }
    }
    return picture.scaled(pixels, pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace terrane
