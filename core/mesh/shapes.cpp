#include "mesh/shapes.hpp"

#include "voxel/block_shape.hpp"

namespace terrane {
namespace {

const BlockLook& lookAround(const Neighbourhood& around, int chunkY, glm::ivec3 local)
{
    const Section& section = around.at(chunkOf(local.x), chunkOf(local.z)).section(chunkY + chunkOf(local.y));
    return section.looks()[section.chunk().indexAt(pillarOf(local), withinChunk(local.y))];
}

bool canJoin(const BlockLook& own, const BlockLook& other)
{
    if (other.form != Form::Shaped)
        return other.form == Form::Opaque || (other.form == Form::Glass && own.pattern == TERRANE_PATTERN_GLASS);
    return !other.shape->arms.front().empty();
}

struct ShapedVoxel {
    const Neighbourhood& around;
    int chunkY;
    const ChunkLight& light;
    glm::ivec3 at;
    const BlockLook& look;

    void add(const BlockShape::Part& part, std::vector<Quad>& quads) const
    {
        constexpr std::uint32_t toEveryCorner = 4 * (1 | 1 << 6 | 1 << 12 | 1 << 18);
        const Colour tint = around.centre().tintAt(pillarAt(at.x, at.z), chunkY * chunkSide + at.y);
        const std::uint32_t paint = Quad::packPaint(
            part.colour == 0 ? look : BlockLook{.colour = part.colour, .pattern = TERRANE_PATTERN_FINE}, tint);
        const glm::ivec3 size = part.max - part.min;
        for (int number = 0; number < cubeFaceCount; ++number) {
            const auto face = static_cast<Face>(number);
            const int axis = axisOf(face);
            const int u = uAxisOf(axis);
            const int v = vAxisOf(axis);
            const int inset = isPositive(face) ? 16 - part.max[axis] : part.min[axis];
            glm::ivec3 front = at;
            front[axis] += isPositive(face) ? 1 : -1;
            if (inset == 0 && isHiddenBy(lookAround(around, chunkY, front)))
                continue;
            // The block shades its own voxel, so take the brighter of that voxel and the one in front.
            const auto levelOf = [&](const LightLevels& levels) {
                return std::max(levels.at(at), levels.at(front)) * toEveryCorner;
            };
            quads.push_back({Quad::packGeometry(at.x, at.y, at.z, size[u], size[v], face) | Quad::packShade(inset),
                             paint | Quad::shapeFlag | (look.waterlogged ? Quad::wet : 0),
                             levelOf(light.sky) | 0xffU << 24,
                             levelOf(light.block) | static_cast<std::uint32_t>(part.min[u] | part.min[v] << 4) << 24});
        }
    }

    bool isHiddenBy(const BlockLook& other) const
    {
        return other.form == Form::Opaque ||
               (look.pattern == TERRANE_PATTERN_GLASS && other.pattern == TERRANE_PATTERN_GLASS);
    }
};

} // namespace

void meshShapes(const Neighbourhood& around, int chunkY, const ChunkLight& light, std::vector<Quad>& solid,
                std::vector<Quad>& blended)
{
    constexpr std::array<glm::ivec3, 4> steps{{{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}}};
    const Section& section = around.centre().section(chunkY);
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        for (std::uint32_t bits = section.bits(Form::Shaped)[pillar]; bits != 0; bits &= bits - 1) {
            const glm::ivec3 at(pillar % chunkSide, std::countr_zero(bits), pillar / chunkSide);
            const BlockLook& look = lookAround(around, chunkY, at);
            const ShapedVoxel voxel{around, chunkY, light, at, look};
            std::vector<Quad>& quads = look.pattern == TERRANE_PATTERN_GLASS ? blended : solid;
            for (const BlockShape::Part& part : look.shape->parts)
                voxel.add(part, quads);
            for (std::size_t side = 0; side < steps.size(); ++side)
                for (const BlockShape::Part& part : look.shape->arms[side])
                    if (canJoin(look, lookAround(around, chunkY, at + steps[side])))
                        voxel.add(part, quads);
        }
}

} // namespace terrane
