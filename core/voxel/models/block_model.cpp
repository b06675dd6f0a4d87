#include "voxel/models/block_model.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace terrane {
namespace {

struct WeightedMean {
    MeanColour sum;
    float weights = 0;

    void add(const MeanColour& colour, float weight)
    {
        sum = {sum.plain + weight * colour.plain, sum.tinted + weight * colour.tinted};
        weights += weight;
    }

    /// Holes count with their own colour if they close with distance.
    void add(const Material& material)
    {
        constexpr std::size_t enoughTexels = 1 << 10;
        const std::span<const ColourPicture> levels = material.texture->levels();
        const auto small = std::ranges::find_if(
            levels, [](const ColourPicture& level) { return level.pixels.size() <= enoughTexels; });
        // A larger level is needed only to tell tinted texels from plain ones.
        const bool isMixed = material.texture->alpha() == Texture::Alpha::TintShare && small != levels.end();
        const std::vector<std::uint32_t>& texels = (isMixed ? *small : levels.back()).pixels;
        for (const std::uint32_t texel : texels)
            add(material.lightOf(texel), 1.0f / static_cast<float>(texels.size()));
    }

    MeanColour mean() const { return {sum.plain / weights, sum.tinted / weights}; }
};

bool meet(const Atlas::LooseFace& face, const Atlas::LooseFace& opposite, Face side)
{
    if (opposite.cullFace != oppositeOf(side) || !opposite.texture->isOpaque())
        return false;
    const glm::vec3 apart = face.corner - opposite.corner +
                            (face.right + face.down - opposite.right - opposite.down) / 2.0f -
                            glm::vec3(stepToward(side));
    const glm::vec3 larger = glm::abs(face.right + face.down) - glm::abs(opposite.right + opposite.down);
    return glm::dot(apart, apart) + glm::dot(larger, larger) < 1e-8f;
}

std::uint8_t sidesThatMeet(const BlockModel::Faces& faces)
{
    unsigned culled = 0;
    unsigned unmet = 0;
    for (const Atlas::LooseFace* face : faces)
        if (const std::optional<Face> side = face->cullFace) {
            culled |= 1U << std::to_underlying(*side);
            if (std::ranges::none_of(faces, [&](const auto* other) { return meet(*face, *other, *side); }))
                unmet |= 1U << std::to_underlying(*side);
        }
    return static_cast<std::uint8_t>(culled & ~unmet);
}

} // namespace

void BlockModel::summarise()
{
    constexpr std::size_t maxComparedFaces = 18;
    WeightedMean above;
    WeightedMean beside;
    if (sides.front() != nullptr) {
        above.add(*sides[std::to_underlying(Face::Up)]);
        for (const Face wall : {Face::West, Face::North, Face::East, Face::South})
            beside.add(*sides[std::to_underlying(wall)]);
    } else if (!choices.empty()) {
        // A face also counts a little from where it cannot be seen, in case no other can.
        for (const Atlas::LooseFace* face : choices.back()) {
            above.add(face->mean, face->coveredArea * (face->facing == Face::Up ? 1 : 1e-3f));
            beside.add(face->mean, face->coveredArea * (axisOf(face->facing) != 1 ? 1 : 1e-3f));
        }
    }
    if (above.weights > 0) {
        top = above.mean();
        side = beside.mean();
    }
    if (choices.size() == 1 && choices.front().size() <= maxComparedFaces)
        hidesItself = sidesThatMeet(choices.front());
}

} // namespace terrane
