#include "mesh/mesher.hpp"

#include "base/profiler.hpp"
#include "mesh/face_shading.hpp"
#include "mesh/rectangles.hpp"
#include "mesh/shapes.hpp"

#include <terrane/multiversion.hpp>

namespace terrane {

using namespace meshing;

struct Mesher::Scratch {
    FaceMasks masks;
    Rectangles rectangles;
    /// Only grows, so that it is not cleared for each chunk.
    std::vector<Quad> opaque;
    std::vector<Quad> cutout, blended;
};

namespace {

std::uint32_t waterPaint()
{
    static const std::uint32_t paint = Quad::packPaint(BlockLooks().of(orAbort(Block::parse("water"))), 0);
    return paint;
}

class MeshJob {
public:
    MeshJob(Mesher::Scratch& scratch, const Neighbourhood& around, int chunkY, const ChunkLight& light)
        : scratch_(scratch), section_(around.centre().section(chunkY)), tints_(around.centre().tints()), light_(light)
    {
        scratch.cutout.clear();
        scratch.blended.clear();
        scratch.masks.prepare(around, chunkY, light);
    }

    template <int Normal>
    void addAxis()
    {
        scratch_.masks.prepareAxis<Normal>();
        addFaces<static_cast<Face>(Normal)>();
        addFaces<static_cast<Face>(Normal + 3)>();
    }

    void addPlants()
    {
        if (!section_.has(Form::Plant))
            return;
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            for (std::uint32_t bits = section_.bits(Form::Plant)[pillar]; bits != 0; bits &= bits - 1) {
                const glm::ivec3 at(pillar % chunkSide, std::countr_zero(bits), pillar / chunkSide);
                const BlockLook& look = section_.looks()[section_.chunk().indexAt(pillar, at.y)];
                for (const Face face : {Face::Rising, Face::Falling})
                    scratch_.cutout.push_back(
                        {Quad::packGeometry(at.x, at.y, at.z, 1, 1, face), Quad::packPaint(look, tints_[pillar]),
                         4 * light_.sky.at(at) * everyCorner | 0xffU << 24, 4 * light_.block.at(at) * everyCorner});
            }
    }

    ChunkMesh finish()
    {
        // Faces of one direction can only be seen from one side, so this order is back to front from anywhere.
        std::ranges::sort(scratch_.blended, {}, [](const Quad& quad) {
            const int depth = quad.voxel()[axisOf(quad.face())];
            return std::tuple(quad.face() == Face::Up, quad.face(), isPositive(quad.face()) ? depth : -depth,
                              quad.geometry, quad.paint, quad.lamp);
        });
        ChunkMesh mesh;
        mesh.quads.reserve(opaqueCount_ + scratch_.cutout.size() + scratch_.blended.size());
        int range = 0;
        const auto append = [&](std::span<const Quad> quads) {
            mesh.quads.insert(mesh.quads.end(), quads.begin(), quads.end());
            mesh.ranges.starts[++range] = static_cast<std::uint32_t>(mesh.quads.size());
        };
        for (const auto& [first, count] : opaqueRanges_)
            append(std::span(scratch_.opaque).subspan(first, count));
        append(scratch_.cutout);
        append(scratch_.blended);
        return mesh;
    }

private:
    template <Face Direction>
    void addFaces()
    {
        constexpr int normal = axisOf(Direction);
        constexpr int sign = isPositive(Direction) ? 1 : -1;
        constexpr std::array wordsToFront{sign, 0, sign * row};
        const FaceMasks& masks = scratch_.masks;
        scratch_.masks.findFaces<normal, sign>();
        const std::span<const Cell> cells = scratch_.rectangles.find<normal>(masks);

        if (scratch_.opaque.size() < opaqueCount_ + cells.size())
            scratch_.opaque.resize(opaqueCount_ + cells.size());
        Quad* const first = scratch_.opaque.data() + opaqueCount_;
        Quad* next = first;
        const Chunk& chunk = section_.chunk();
        const std::span<const BlockLook> looks = section_.looks();
        for (const Cell cell : cells) {
            const int word = static_cast<int>(cell >> 6);
            const int bit = static_cast<int>(cell & 63);
            const int z = static_cast<int>((cell >> 6) / row) - 1;
            std::array at{word - PaddedBits::wordOf(0, z), bit - 1, z};
            const int pillar = pillarAt(at[0], z);
            const BlockLook& look = looks[chunk.indexAt(pillar, at[1])];
            const auto [length, width] = scratch_.rectangles.extentBack<normal>(masks, word, bit);
            at[uAxisOf(normal)] -= length - 1;
            at[vAxisOf(normal)] -= width - 1;

            Quad quad{Quad::packGeometry(at[0], at[1], at[2], length, width, Direction),
                      Quad::packPaint(look, tints_[pillar]), 0, 0};
            shade<normal>(quad, masks, light_, word + wordsToFront[normal], normal == 1 ? bit + sign : bit);
            if (look.form == Form::Opaque) [[likely]]
                *next++ = quad;
            else if (look.waterlogged)
                scratch_.blended.emplace_back(quad).paint = waterPaint();
            else
                (look.form == Form::Cutout ? scratch_.cutout : scratch_.blended).push_back(quad);
        }
        opaqueRanges_[std::to_underlying(Direction)] = {opaqueCount_, next - first};
        opaqueCount_ += next - first;
    }

    Mesher::Scratch& scratch_;
    const Section& section_;
    const Tints& tints_;
    const ChunkLight& light_;
    std::size_t opaqueCount_ = 0;
    std::array<std::pair<std::size_t, std::size_t>, cubeFaceCount> opaqueRanges_{};
};

TERRANE_MULTIVERSION ChunkMesh meshChunk(Mesher::Scratch& scratch, const Neighbourhood& around, int chunkY,
                                         const ChunkLight& light)
{
    MeshJob job(scratch, around, chunkY, light);
    job.addAxis<0>();
    job.addAxis<1>();
    job.addAxis<2>();
    job.addPlants();
    if (around.centre().section(chunkY).has(Form::Shaped))
        meshShapes(around, chunkY, light, scratch.cutout, scratch.blended);
    return job.finish();
}

} // namespace

bool mayHaveFaces(const Neighbourhood& around, int chunkY)
{
    const Section& section = around.centre().section(chunkY);
    if (section.isEmpty())
        return false;
    const std::array beside{&around.centre().section(chunkY - 1), &around.centre().section(chunkY + 1),
                            &around.at(-1, 0).section(chunkY),    &around.at(1, 0).section(chunkY),
                            &around.at(0, -1).section(chunkY),    &around.at(0, 1).section(chunkY)};
    const auto hides = [&](Form form) {
        return section.isAll(form) && std::ranges::all_of(beside, [&](const Section* other) {
                   return other->isAll(form) || other->isAll(Form::Opaque);
               });
    };
    return !hides(Form::Opaque) && (!hides(Form::Water) || section.has(Form::Plant) || section.has(Form::Shaped));
}

Mesher::Mesher() : scratch_(std::make_unique<Scratch>()) {}
Mesher::~Mesher() = default;

ChunkMesh Mesher::mesh(const Neighbourhood& around, int chunkY, const ChunkLight& light)
{
    const ProfileScope scope(Zone::Mesh);
    return meshChunk(*scratch_, around, chunkY, light);
}

} // namespace terrane
