#include "mesh/mesher.hpp"
#include "support/plain_voxels.hpp"

using namespace terrane;
using namespace terrane::testing;

namespace {

/// Describes one face of a voxel: its paint, range, and each corner's openness, sky light and block light.
using Shading = std::array<std::uint32_t, 14>;
/// The last part of a key is a cube's face, or from 6 on one of a plant's two.
using Faces = std::map<std::tuple<int, int, int, int>, Shading>;

glm::ivec3 unit(int axis, int sign = 1)
{
    glm::ivec3 vector{};
    vector[axis] = sign;
    return vector;
}

int rangeOf(Form form, Face face)
{
    if (form == Form::Opaque)
        return static_cast<int>(face);
    return form == Form::Cutout || form == Form::Plant ? MeshRanges::cutout : MeshRanges::blended;
}

Shading referenceShading(const PlainVoxels& plain, glm::ivec3 at, Face face)
{
    const BlockLook& look = plain.lookAt(at);
    Shading shading{Quad::packPaint(look, PlainVoxels::tint(at.x, at.z)) |
                        (look.form == Form::Plant ? Quad::loose | Quad::plant : 0),
                    static_cast<std::uint32_t>(rangeOf(look.form, face))};
    for (int corner = 0; corner < 4; ++corner) {
        std::vector<glm::ivec3> seen(4, at);
        if (look.form != Form::Plant) {
            const glm::ivec3 front = at + unit(axisOf(face), isPositive(face) ? 1 : -1);
            const glm::ivec3 u = unit(uAxisOf(axisOf(face)), corner % 2 * 2 - 1);
            const glm::ivec3 v = unit(vAxisOf(axisOf(face)), corner / 2 * 2 - 1);
            seen = {front, front + u, front + v, front + u + v};
            shading[0] |= plain.lookAt(front).form == Form::Water ? Quad::wet : 0;
            if (plain.opaque(front + u) && plain.opaque(front + v))
                seen.pop_back();
            std::erase_if(seen, [&](glm::ivec3 voxel) { return plain.opaque(voxel); });
        }
        std::uint32_t sky = 0;
        std::uint32_t lamp = 0;
        for (const glm::ivec3 voxel : seen) {
            sky += plain.sky(voxel);
            lamp += plain.lamp(voxel);
        }
        const auto count = static_cast<std::uint32_t>(seen.size());
        shading[2 + corner] = count - 1;
        shading[6 + corner] = 4 * sky / count;
        shading[10 + corner] = 4 * lamp / count;
    }
    return shading;
}

Faces referenceFaces(const PlainVoxels& plain, int chunkY)
{
    Faces faces;
    forEachIn(Box::ofChunk({0, chunkY, 0}), [&](glm::ivec3 at) {
        const Form form = plain.lookAt(at).form;
        for (int number = 0; number < 8 && form != Form::Empty; ++number) {
            const auto face = static_cast<Face>(number % cubeFaceCount);
            const Form front = plain.lookAt(at + unit(axisOf(face), isPositive(face) ? 1 : -1)).form;
            if (form == Form::Plant ? number >= cubeFaceCount
                                    : number < cubeFaceCount && front != Form::Opaque && front != form)
                faces[{at.x, withinChunk(at.y), at.z, number}] = referenceShading(plain, at, face);
        }
    });
    return faces;
}

/// Cuts quads back into single faces. Each gets its quad's corners, so a wrong merge shows as a wrong face.
Faces facesOf(const ChunkMesh& mesh)
{
    Faces faces;
    for (std::uint32_t index = 0; index < mesh.quads.size(); ++index) {
        const Quad& quad = mesh.quads[index];
        Shading shading{quad.paint & ~0xf000000U,
                        static_cast<std::uint32_t>(std::ranges::upper_bound(mesh.ranges.starts, index) -
                                                   mesh.ranges.starts.begin() - 1)};
        for (int corner = 0; corner < 4; ++corner) {
            shading[2 + corner] = quad.opennessAt(corner);
            shading[6 + corner] = quad.skyAt(corner);
            shading[10 + corner] = quad.lampAt(corner);
        }
        if (const glm::ivec3 at = quad.voxel(); quad.is(Quad::plant)) {
            const int diagonal = mesh.cornerOf(quad, 0).z < mesh.cornerOf(quad, 2).z ? 0 : 1;
            BOOST_TEST(faces.emplace(std::tuple(at.x, at.y, at.z, cubeFaceCount + diagonal), shading).second);
            continue;
        }
        const int axis = axisOf(quad.face());
        forEachIn({quad.voxel(),
                   quad.voxel() + unit(uAxisOf(axis), quad.length() - 1) + unit(vAxisOf(axis), quad.width() - 1)},
                  [&](glm::ivec3 at) {
                      if (!faces.emplace(std::tuple(at.x, at.y, at.z, std::to_underlying(quad.face())), shading).second)
                          BOOST_ERROR("two quads cover one face");
                  });
    }
    return faces;
}

struct Meshing {
    std::unique_ptr<Lighter> lighter = std::make_unique<Lighter>();
    Mesher mesher;

    ChunkMesh mesh(const Neighbourhood& around, int chunkY)
    {
        return mesher.mesh(around, chunkY, lighter->light(around, chunkY));
    }

    static Neighbourhood surroundedBy(const BlockFunction& blockAt)
    {
        return Neighbourhood::around({0, 0}, [&](ColumnPos at) { return columnFrom(at, -1, 3, blockAt); });
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(mesher_suite, Meshing)

BOOST_AUTO_TEST_CASE(faces_occlusion_and_light_equal_a_plain_reference)
{
    std::size_t faces = 0;
    std::size_t quads = 0;
    for (std::uint32_t seed = 11; seed <= 18; ++seed) {
        const PlainVoxels plain(seed);
        const Neighbourhood around = plain.neighbourhood();
        for (int chunkY = 0; chunkY < 3; ++chunkY) {
            const ChunkMesh made = mesh(around, chunkY);
            const Faces expected = referenceFaces(plain, chunkY);
            BOOST_TEST((facesOf(made) == expected), "seed " << seed << ", chunk " << chunkY);
            BOOST_TEST((expected.empty() || mayHaveFaces(around, chunkY)));
            faces += expected.size();
            quads += made.quads.size();
        }
    }
    BOOST_TEST(quads > 10'000U);
    BOOST_TEST(quads < faces * 3 / 4);
}

BOOST_AUTO_TEST_CASE(a_sea_over_a_level_bed_is_two_quads)
{
    const std::array layers{block("sand"), block("water"), Block()};
    const ChunkMesh sea = mesh(surroundedBy([&](glm::ivec3 at) { return layers[std::clamp(at.y / 10, 0, 2)]; }), 0);
    BOOST_TEST_REQUIRE(sea.quads.size() == 2U);
    BOOST_TEST(sea.ranges.size(MeshRanges::blended) == 1U);
    BOOST_TEST(sea.quads[0].skyAt(0) == 4 * (15 - 10));
    BOOST_TEST(sea.quads[1].width() * sea.quads[1].length() == chunkArea);
}

BOOST_AUTO_TEST_CASE(buried_and_empty_chunks_are_skipped)
{
    for (const char* state : {"air", "stone", "water"}) {
        const Neighbourhood around = surroundedBy([everywhere = block(state)](glm::ivec3) { return everywhere; });
        BOOST_TEST(!mayHaveFaces(around, 0));
        BOOST_TEST(mesh(around, 0).quads.empty());
    }
}

BOOST_AUTO_TEST_CASE(the_worst_case_fits)
{
    const std::array kinds{block("glass"), block("water")};
    BOOST_TEST(mesh(surroundedBy([&](glm::ivec3 at) { return kinds[(at.x + at.y + at.z) & 1]; }), 0).quads.size() ==
               6U * 32 * 32 * 32);
}

BOOST_AUTO_TEST_SUITE_END()
