#include "mesh/mesher.hpp"

#include "base/profiler.hpp"
#include "mesh/face_shading.hpp"
#include "mesh/loose_faces.hpp"
#include "mesh/rectangles.hpp"

#include <ranges>
#include <terrane/multiversion.hpp>

namespace terrane {

using namespace meshing;

struct Mesher::Scratch {
    FaceMasks masks;
    Rectangles rectangles;
    /// This vector only grows, so that it need not be cleared for each chunk.
    std::vector<Quad> opaque;
    std::vector<Quad> cutout, blended;
    /// These hold the untinted paint and the kind of tint for each palette index. Here, the `wet` bit means that the
    /// block takes a tint.
    std::vector<std::uint32_t> palette, tintKinds;
    /// For each palette index, this holds a quad with only the number of the side's material.
    std::vector<Quad> materials;
    /// These hold a value for each rectangle.
    RectangleList::Words paints{}, tints{};
};

namespace {

std::uint32_t waterPaint()
{
    static const std::uint32_t paint = Quad::packPaint(BlockLooks().of(valueOrThrow(Block::parse("water"))), 0);
    return paint;
}

/// Calls `work<Direction>()`.
void dispatch(Face direction, const auto& work)
{
    [&]<int... Each>(std::integer_sequence<int, Each...>) {
        (..., (direction == Face{Each} ? work.template operator()<Face{Each}>() : void()));
    }(std::make_integer_sequence<int, cubeFaceCount>());
}

class MeshJob {
public:
    MeshJob(Mesher::Scratch& scratch, const Neighbourhood& around, int chunkY, const ChunkLight& light)
        : scratch_(scratch),
          section_(around.centre().section(chunkY)),
          column_(around.centre()),
          bottom_(chunkY * chunkSide),
          light_(light)
    {
        scratch.cutout.clear();
        scratch.blended.clear();
        scratch.masks.prepare(around, chunkY, light);
        scratch.palette.clear();
        scratch.tintKinds.clear();
        for (const BlockLook& look : section_.looks()) {
            scratch.palette.push_back(Quad::packPaint(look, 0xffffff) | (look.tinted ? Quad::wet : 0));
            scratch.tintKinds.push_back(std::to_underlying(look.model->tintKind()));
        }
    }

    void addFaces(Face direction)
    {
        bool any = false;
        dispatch(direction, [&]<Face Direction> {
            any = scratch_.masks.findFaces<axisOf(Direction), isPositive(Direction) ? 1 : -1>();
        });
        if (!any)
            return;
        dispatch(direction, [&]<Face Direction> { scratch_.rectangles.find<axisOf(Direction)>(scratch_.masks); });
        const RectangleList& list = scratch_.rectangles.list(direction, scratch_.masks, section_.chunk());
        if (scratch_.opaque.size() < opaqueCount_ + list.size)
            scratch_.opaque.resize(opaqueCount_ + list.size);
        const std::span quads = std::span(scratch_.opaque).subspan(opaqueCount_, list.size);
        findPaints(list);
        // The faces that a waterlogged block has here are its water's.
        scratch_.materials.clear();
        for (const BlockLook& look : section_.looks()) {
            const Atlas::NumberedMaterial* side = look.model->sides[std::to_underlying(direction)];
            scratch_.materials.emplace_back().setNumber(
                static_cast<std::uint16_t>(side != nullptr ? side->number : section_.models()->water().number));
        }
        dispatch(direction, [&]<Face Direction> { makeQuads<Direction>(list, quads); });
        const std::size_t count = splitOffTransparent(list, quads);
        opaqueRanges_[std::to_underlying(direction)] = {opaqueCount_, count};
        opaqueCount_ += count;
    }

    ChunkMesh finish()
    {
        // Faces of one direction can only be seen from one side, so this order is back to front from anywhere.
        std::ranges::sort(scratch_.blended, {}, [](const Quad& quad) {
            const int depth = quad.voxel()[axisOf(quad.face())];
            return std::tuple(quad.face() == Face::Up, quad.face(), isPositive(quad.face()) ? depth : -depth,
                              quad.geometry, quad.paint, quad.lamp);
        });
        ChunkMesh mesh{{}, {}, section_.models()->atlas()};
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
    void findPaints(const RectangleList& list)
    {
        auto& paints = scratch_.paints;
        auto& tints = scratch_.tints;
        const std::size_t size = list.size;
        for (std::size_t at = 0; at < size; ++at)
            paints[at] = scratch_.palette[list.indices[at]];
        if (!section_.hasTinted())
            return;
        const ChunkTints& source = scratch_.masks.tints;
        if (column_.cellTints())
            for (std::size_t at = 0; at < size; ++at)
                tints[at] = source.at(static_cast<TintKind>(scratch_.tintKinds[list.indices[at]]), list.pillarOf(at),
                                      bottom_ + list.yOf(at));
        else
            for (std::size_t at = 0; at < size; ++at)
                tints[at] = source.byPillar()[scratch_.tintKinds[list.indices[at]]][list.pillarOf(at)];
        for (std::size_t at = 0; at < size; ++at)
            paints[at] = (paints[at] & ~(Quad::wet | 0xffffffU)) |
                         multiplied(paints[at], (paints[at] & Quad::wet) != 0 ? tints[at] : 0xffffff);
    }

    template <Face Direction>
    void makeQuads(const RectangleList& list, std::span<Quad> quads) const
    {
        constexpr int normal = axisOf(Direction);
        constexpr int sign = isPositive(Direction) ? 1 : -1;
        constexpr int toFront = PaddedBits::wordOf(normal == 0 ? sign : 0, normal == 2 ? sign : 0);
        const FaceMasks& masks = scratch_.masks;
        const Quad* materials = scratch_.materials.data();
        for (std::size_t at = 0; at < quads.size(); ++at) {
            const int pillar = list.pillarOf(at);
            const int word = pillar + (row - chunkSide) * (pillar >> 5) + toFront;
            const int bit = list.yOf(at) + 1 + (normal == 1 ? sign : 0);
            const Quad& material = materials[list.indices[at]];
            Quad quad{list.geometries[at] | material.geometry, scratch_.paints[at] | material.paint, 0, 0};
            shadeWithStencil<normal>(quad, masks, light_, word, bit, list.cells[at] >> RectangleList::stencilShift);
            quad.lamp |= material.lamp;
            if (masks.isNearWater)
                quad.paint |= static_cast<std::uint32_t>(masks.water[word] >> bit & 1) * Quad::wet;
            quads[at] = quad;
        }
    }

    /// Moves cut-out and blended quads to their own lists, packs the opaque ones at the front, and counts those.
    std::size_t splitOffTransparent(const RectangleList& list, std::span<Quad> quads)
    {
        if (!section_.has(Form::Cutout) && !section_.has(Form::Water) && !section_.has(Form::Glass))
            return quads.size();
        std::size_t kept = 0;
        for (std::size_t at = 0; at < quads.size(); ++at) {
            const BlockLook& look = section_.looks()[list.indices[at]];
            if (look.form == Form::Opaque)
                quads[kept++] = quads[at];
            else if (look.waterlogged)
                scratch_.blended.emplace_back(quads[at]).paint = waterPaint() | (quads[at].paint & 0xf000000);
            else
                (look.form == Form::Cutout ? scratch_.cutout : scratch_.blended).push_back(quads[at]);
        }
        return kept;
    }

    Mesher::Scratch& scratch_;
    const Section& section_;
    const Column& column_;
    int bottom_;
    const ChunkLight& light_;
    std::size_t opaqueCount_ = 0;
    std::array<std::pair<std::size_t, std::size_t>, cubeFaceCount> opaqueRanges_{};
};

TERRANE_MULTIVERSION ChunkMesh meshChunk(Mesher::Scratch& scratch, const Neighbourhood& around, int chunkY,
                                         const ChunkLight& light)
{
    MeshJob job(scratch, around, chunkY, light);
    for (int direction = 0; direction < cubeFaceCount; ++direction)
        job.addFaces(static_cast<Face>(direction));
    if (around.centre().section(chunkY).hasLooseFaces())
        meshLooseFaces(around, chunkY, light, scratch.masks, scratch.cutout, scratch.blended);
    return job.finish();
}

} // namespace

glm::vec3 ChunkMesh::cornerOf(const Quad& quad, int corner) const
{
    return quad.is(Quad::loose) ? glm::vec3(quad.voxel()) + atlas->face(quad.number()).cornerAt(corner)
                                : quad.cornerAt(corner);
}

ChunkMesh lightAndMesh(const Neighbourhood& around, int chunkY)
{
    thread_local Mesher mesher;
    return mayHaveFaces(around, chunkY) ? mesher.mesh(around, chunkY, Lighter::ofThisThread().light(around, chunkY))
                                        : ChunkMesh();
}

bool mayHaveFaces(const Neighbourhood& around, int chunkY)
{
    const Section& section = around.centre().section(chunkY);
    if (section.isEmpty())
        return false;

    const auto hides = [&](Form form) {
        return section.isAll(form) && std::ranges::all_of(around.touching(chunkY), [&](const Section* other) {
                   return other->isAll(form) || other->isAll(Form::Opaque);
               });
    };
    return !hides(Form::Opaque) && (!hides(Form::Water) || section.hasLooseFaces());
}

Mesher::Mesher() : scratch_(std::make_unique<Scratch>()) {}
Mesher::~Mesher() = default;

ChunkMesh Mesher::mesh(const Neighbourhood& around, int chunkY, const ChunkLight& light)
{
    const ProfileScope scope(Zone::Mesh);
    return sdk::dispatch<meshChunk>(*scratch_, around, chunkY, light);
}

} // namespace terrane
