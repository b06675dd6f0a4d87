#include "mesh/loose_faces.hpp"

#include "formats/compass.hpp"
#include "mesh/face_shading.hpp"

#include <terrane/random.hpp>

namespace terrane::meshing {
namespace {

bool canJoin(const BlockLook& own, const BlockLook& other)
{
    if (other.form != Form::Shaped)
        return other.form == Form::Opaque || (other.form == Form::Glass && own.pattern == TERRANE_PATTERN_GLASS);
    return other.model->choosesByJoins;
}

/// Interpolates four values of `Bits` bits each, which belong to a side's corners, at a place on that side.
template <int Bits>
std::uint32_t valueBetween(std::uint32_t corners, glm::vec2 place)
{
    const auto at = [corners](int corner) { return static_cast<float>(corners >> Bits * corner & ((1 << Bits) - 1)); };
    return static_cast<std::uint32_t>(
        std::lround(glm::mix(glm::mix(at(0), at(1), place.x), glm::mix(at(2), at(3), place.x), place.y)));
}

struct LooseVoxel {
    const Neighbourhood& around;
    int chunkY;
    const ChunkLight& light;
    const FaceMasks& masks;
    glm::ivec3 at;
    const BlockLook& look;

    const BlockLook& lookAt(glm::ivec3 local) const
    {
        const Section& section = around.at(chunkOf(local.x), chunkOf(local.z)).section(chunkY + chunkOf(local.y));
        return section.looks()[section.chunk().indexAt(pillarOf(local), withinChunk(local.y))];
    }

    const BlockModel::Faces& faces() const
    {
        const std::vector<BlockModel::Faces>& choices = look.model->choices;
        // Both halves of a tall plant make the same choice.
        if (!look.model->choosesByJoins)
            return choices[choices.size() == 1
                               ? 0
                               : sdk::Random(0, at.x, at.z, look.form == Form::Plant ? 0 : at.y).bits() %
                                     choices.size()];
        std::size_t joins = 0;
        for (int side = 0; side < headingCount; ++side)
            joins |= canJoin(look, lookAt(at + directionSteps[side])) ? 1U << side : 0;
        return choices[joins];
    }

    bool isHidden(Face side) const
    {
        const glm::ivec3 front = at + stepToward(side);
        if (masks.opaque.test(front))
            return true;
        const bool isGlass = look.pattern == TERRANE_PATTERN_GLASS;
        const bool hidesItself = (look.model->hidesItself >> std::to_underlying(side) & 1) != 0;
        if (!isGlass && !hidesItself && look.form != Form::Cutout)
            return false;
        const BlockLook& other = lookAt(front);
        return (isGlass && other.pattern == TERRANE_PATTERN_GLASS) || (hidesItself && other.model == look.model) ||
               (look.form == Form::Cutout && other.form == Form::Cutout);
    }

    /// A shaped block shades its own voxel, so a face is as bright as the voxel that it looks at, if that is brighter.
    void lightFlatly(Quad& quad, const Atlas::LooseFace& face) const
    {
        int sky = light.sky.at(at);
        int lamp = light.hasBlockLight ? light.block.at(at) : 0;
        const auto brightenBy = [&](Face side) {
            sky = std::max(sky, light.sky.at(at + stepToward(side)));
            lamp = std::max(lamp, light.hasBlockLight ? light.block.at(at + stepToward(side)) : 0);
        };
        if (look.form != Form::Plant)
            brightenBy(face.facing);
        if (look.form == Form::Opaque)
            brightenBy(oppositeOf(face.facing));
        quad.sky = 4 * sky * everyCorner | 0xffU << 24;
        quad.lamp = 4 * lamp * everyCorner;
    }

    /// Lights the face as a part of a cube's side.
    void lightSmoothly(Quad& quad, const Atlas::LooseFace& face) const
    {
        const int axis = axisOf(face.facing);
        const glm::ivec3 front = at + stepToward(face.facing);
        const bool isFlush = std::abs(face.corner[axis] - (isPositive(face.facing) ? 1.0f : 0.0f)) < 0.01f;
        const glm::ivec3 lit = (isFlush || look.form == Form::Opaque) && !masks.opaque.test(front) ? front : at;
        Quad side{}; // NOLINT(misc-const-correctness): The call through the array writes to it.
        std::array{shade<0>, shade<1>, shade<2>}[axis](side, masks, light, PaddedBits::wordOf(lit.x, lit.z), lit.y + 1);
        const Quad flat = lit == at ? quad : Quad();
        quad.sky = quad.lamp = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const glm::vec3 point = glm::clamp(face.cornerAt(corner), 0.0f, 1.0f);
            const glm::vec2 place(point[uAxisOf(axis)], point[vAxisOf(axis)]);
            quad.sky |= std::max<std::uint32_t>(valueBetween<6>(side.sky, place), flat.skyAt(0)) << 6 * corner |
                        valueBetween<2>(side.sky >> 24, place) << (24 + 2 * corner);
            quad.lamp |= std::max<std::uint32_t>(valueBetween<6>(side.lamp, place), flat.lampAt(0)) << 6 * corner;
        }
    }

    void addTo(std::vector<Quad>& cutout, std::vector<Quad>& blended) const
    {
        const Colour tint =
            look.tinted ? masks.tints.at(look.model->tintKind(), pillarAt(at.x, at.z), chunkY * chunkSide + at.y) : 0;
        const std::uint32_t flags =
            Quad::loose | (look.form == Form::Plant ? Quad::plant : 0) | (look.waterlogged ? Quad::wet : 0);
        const std::uint32_t paint = Quad::packPaint(look, tint);
        for (const Atlas::LooseFace* face : faces()) {
            if (face->cullFace && isHidden(*face->cullFace))
                continue;
            Quad quad{Quad::packGeometry(at.x, at.y, at.z, 1, 1, face->facing),
                      (face->colour != 0 ? face->colour : paint) | flags | (face->glows ? Quad::glowing : 0), 0, 0};
            lightFlatly(quad, *face);
            if (face->isSmooth && face->isShaded)
                lightSmoothly(quad, *face);
            quad.setNumber(face->number);
            (face->texture->alpha() == Texture::Alpha::Translucent ? blended : cutout).push_back(quad);
        }
    }
};

} // namespace

void meshLooseFaces(const Neighbourhood& around, int chunkY, const ChunkLight& light, const FaceMasks& masks,
                    std::vector<Quad>& cutout, std::vector<Quad>& blended)
{
    const Section& section = around.centre().section(chunkY);
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        for (std::uint32_t bits = section.looseBits()[pillar]; bits != 0; bits &= bits - 1) {
            const glm::ivec3 at(pillar % chunkSide, std::countr_zero(bits), pillar / chunkSide);
            const BlockLook& look = section.looks()[section.chunk().indexAt(pillar, at.y)];
            const LooseVoxel voxel{around, chunkY, light, masks, at, look};
            // What is fixed to a cube cannot be seen once the cube is buried.
            const auto isOpen = [&](glm::ivec3 step) { return !masks.opaque.test(at + step); };
            if (look.form != Form::Opaque || std::ranges::any_of(directionSteps, isOpen))
                voxel.addTo(cutout, blended);
        }
}

} // namespace terrane::meshing
