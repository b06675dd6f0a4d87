#include "edit/sculpt.hpp"

#include "voxel/chunk_builder.hpp"

#include <terrane/random.hpp>

namespace terrane {
namespace {

constexpr glm::ivec3 oneUp(0, 1, 0);

/// Holds the ground in a chunk and a margin around it. Positions are relative to the chunk.
class GroundWindow {
public:
    static constexpr int margin = maxSculptStrength + 2;

    GroundWindow(Neighbourhood around, int chunkY) : around_(std::move(around)), chunkY_(chunkY)
    {
        for (int z = -margin; z < chunkSide + margin; ++z)
            for (int x = -margin; x < chunkSide + margin; ++x)
                pillars_[indexOf(x, z)] = groundIn(x, z, -1) >> (chunkSide - margin) | groundIn(x, z, 0) << margin |
                                          groundIn(x, z, 1) << (chunkSide + margin);
    }

    bool isUniform() const
    {
        constexpr std::uint64_t full = (std::uint64_t{1} << side) - 1;
        const auto all = [&](std::uint64_t bits) {
            return std::ranges::all_of(pillars_, [&](std::uint64_t pillar) { return (pillar & full) == bits; });
        };
        return all(0) || all(full);
    }

    bool isGround(glm::ivec3 at) const { return (pillars_[indexOf(at.x, at.z)] >> (at.y + margin) & 1) != 0; }

    /// Returns whether most of the cube around a voxel is ground.
    bool isMostlyGround(glm::ivec3 at, int reach) const
    {
        const int width = 2 * reach + 1;
        const std::uint64_t heights = ((std::uint64_t{1} << width) - 1) << (at.y + margin - reach);
        int count = 0;
        for (int z = at.z - reach; z <= at.z + reach; ++z)
            for (int x = at.x - reach; x <= at.x + reach; ++x)
                count += std::popcount(pillars_[indexOf(x, z)] & heights);
        return 2 * count > width * width * width;
    }

    /// Returns a bit for each height that has both ground and a gap within reach. Bit 0 is y = -1.
    std::uint64_t nearSurface(int x, int z, int reach) const
    {
        std::uint64_t some = 0;
        std::uint64_t gaps = 0;
        for (int otherZ = z - reach; otherZ <= z + reach; ++otherZ)
            for (int otherX = x - reach; otherX <= x + reach; ++otherX) {
                some |= pillars_[indexOf(otherX, otherZ)];
                gaps |= ~pillars_[indexOf(otherX, otherZ)];
            }
        for (int step = 0; step < reach; ++step) {
            some |= some << 1 | some >> 1;
            gaps |= gaps << 1 | gaps >> 1;
        }
        return (some & gaps) >> (margin - 1);
    }

    Block block(glm::ivec3 at) const { return sectionAt(at).chunk().at(at & (chunkSide - 1)); }
    Form form(glm::ivec3 at) const
    {
        const Section& section = sectionAt(at);
        return section.looks()[section.chunk().indexAt(pillarOf(at), withinChunk(at.y))].form;
    }

private:
    static constexpr int side = chunkSide + 2 * margin;

    static int indexOf(int x, int z) { return x + margin + side * (z + margin); }

    const Section& sectionAt(glm::ivec3 at) const
    {
        return around_.at(chunkOf(at.x), chunkOf(at.z)).section(chunkY_ + chunkOf(at.y));
    }

    std::uint64_t groundIn(int x, int z, int chunksUp) const
    {
        if (chunkY_ + chunksUp < around_.centre().firstChunk())
            return ~0U; // Otherwise the world's floor would erode from below.
        const Section& section = sectionAt({x, chunksUp * chunkSide, z});
        const int pillar = pillarAt(withinChunk(x), withinChunk(z));
        std::uint32_t bits = section.bits(Form::Opaque)[pillar];
        for (std::uint32_t index = 0; bits != 0 && index < section.looks().size(); ++index)
            if (section.looks()[index].vegetation)
                bits &= ~section.chunk().bitsOf(pillar, index);
        return bits;
    }

    Neighbourhood around_;
    int chunkY_;
    std::array<std::uint64_t, std::size_t{side} * side> pillars_{};
};

/// Chooses the blocks for ground that has moved by up to `reach`.
class GroundBlockPicker {
public:
    GroundBlockPicker(const GroundWindow& window, int reach) : window_(window), reach_(reach) {}

    /// Returns nothing if the voxel stays as it is. The flags say where there is ground afterwards.
    std::optional<Block> blockFor(glm::ivec3 at, bool below, bool here, bool above) const
    {
        const bool was = window_.isGround(at);
        if (!here && was)
            return nearest(at, {oneUp, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}},
                           [&](glm::ivec3 other) { return window_.form(other) == Form::Water; })
                .transform([&](glm::ivec3 water) { return window_.block(water); })
                .value_or(Block());
        const bool isTree = !was && window_.form(at) == Form::Opaque;
        if (!here && !below && window_.isGround(at - oneUp) && window_.form(at) == Form::Plant)
            return Block();
        if (!here || isTree || (was && above == window_.isGround(at + oneUp)))
            return std::nullopt;

        const auto isGround = [&](glm::ivec3 other) { return window_.isGround(other); };
        std::optional<glm::ivec3> model = was ? at : nearest(at, {-oneUp}, isGround);
        if (!model)
            model = nearest(at, {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, oneUp}, isGround);
        return model.transform(
            [&](glm::ivec3 ground) { return above ? underTop(ground) : topOver(ground, at.y + reach_); });
    }

private:
    std::optional<glm::ivec3> nearest(glm::ivec3 at, std::initializer_list<glm::ivec3> directions,
                                      const auto& wanted) const
    {
        for (int distance = 1; distance <= reach_; ++distance)
            for (const glm::ivec3 direction : directions)
                if (wanted(at + direction * distance))
                    return at + direction * distance;
        return std::nullopt;
    }

    Block topOver(glm::ivec3 ground, int highest) const
    {
        glm::ivec3 top = ground;
        while (top.y <= highest && window_.isGround(top + oneUp))
            ++top.y;
        return window_.block(top.y > highest ? ground : top);
    }

    Block underTop(glm::ivec3 ground) const
    {
        const bool isTop = !window_.isGround(ground + oneUp) && window_.isGround(ground - oneUp) &&
                           window_.form(ground - oneUp) == Form::Opaque;
        return window_.block(isTop ? ground - oneUp : ground);
    }

    const GroundWindow& window_;
    int reach_;
};

/// `isGroundAfter(window, chunk, local)` looks no further than `reach`.
Patch sculptChunk(const Shape& shape, const Mask& mask, int reach, const auto& isGroundAfter, ChunkPos at,
                  WorldVoxels& world)
{
    const VoxelBits voxels = voxelsToEdit(shape, mask, at, world);
    if (isEmpty(voxels))
        return {};
    const GroundWindow window(world.around(at), at.y);
    if (window.isUniform())
        return {};
    const VoxelBits beneath = voxelsToEdit(shape, mask, at - oneUp, world);
    const VoxelBits over = voxelsToEdit(shape, mask, at + oneUp, world);
    const GroundBlockPicker picker(window, reach);
    ChunkBuilder builder{Chunk(Block::unwritten())};
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        if (voxels[pillar] == 0)
            continue;
        const int x = pillar % chunkSide;
        const int z = pillar / chunkSide;
        const std::uint64_t movable =
            window.nearSurface(x, z, reach) & (beneath[pillar] >> 31 | std::uint64_t{voxels[pillar]} << 1 |
                                               std::uint64_t{over[pillar]} << (chunkSide + 1));
        std::array<bool, chunkSide + 2> ground{};
        for (int y = -1; y <= chunkSide; ++y)
            ground[y + 1] =
                (movable >> (y + 1) & 1) != 0 ? isGroundAfter(window, at, {x, y, z}) : window.isGround({x, y, z});
        for (auto left = static_cast<std::uint32_t>(movable | movable >> 1 | movable >> 2) & voxels[pillar]; left != 0;
             left &= left - 1) {
            const int y = std::countr_zero(left);
            if (const auto block = picker.blockFor({x, y, z}, ground[y], ground[y + 1], ground[y + 2]);
                block && block != window.block({x, y, z}))
                builder.fill(pillar, 1U << y, *block);
        }
    }
    return {std::move(builder).finish()};
}

Edit sculptShape(std::string label, const Shape& shape, const Mask& mask, int reach, auto isGroundAfter)
{
    return {std::move(label), shape.bounds(), [=](const EditTarget& target) {
                forEachChunk(shape.bounds(), target.world.height(), target.job, [&](ChunkPos at) {
                    if (Patch patch = sculptChunk(shape, mask, reach, isGroundAfter, at, target.world); !patch.empty())
                        target.put(at, {std::move(patch)});
                });
            }};
}

/// Returns smooth noise from -1 to 1 on each axis.
glm::dvec3 displacementAt(glm::ivec3 voxel, int wavelength, std::uint64_t seed)
{
    const glm::dvec3 place = glm::dvec3(voxel) / static_cast<double>(wavelength);
    const glm::ivec3 cell(glm::floor(place));
    const glm::dvec3 share = glm::smoothstep(0.0, 1.0, place - glm::dvec3(cell));
    glm::dvec3 sum{};
    forEachIn({{0, 0, 0}, {1, 1, 1}}, [&](glm::ivec3 corner) {
        const std::uint64_t bits = sdk::Random(seed, cell.x + corner.x, cell.z + corner.z, cell.y + corner.y).bits();
        const glm::dvec3 weights = glm::mix(1.0 - share, share, glm::dvec3(corner));
        sum += (glm::dvec3(bits & 255, bits >> 8 & 255, bits >> 16 & 255) / 127.5 - 1.0) * weights.x * weights.y *
               weights.z;
    });
    return sum;
}

} // namespace

Edit smoothShape(const Shape& shape, int strength, const Mask& mask)
{
    const int reach = std::clamp(strength, 1, maxSculptStrength);
    return sculptShape("Smooth", shape, mask, reach, [reach](const GroundWindow& window, ChunkPos, glm::ivec3 local) {
        return window.isMostlyGround(local, reach);
    });
}

Edit roughenShape(const Shape& shape, int strength, std::uint64_t seed, const Mask& mask)
{
    const int reach = std::clamp(strength, 1, maxSculptStrength);
    return sculptShape("Roughen", shape, mask, reach, [=](const GroundWindow& window, ChunkPos at, glm::ivec3 local) {
        // The wavelength exceeds the displacement, so that no ground tears loose.
        const glm::dvec3 displacement = displacementAt(at * chunkSide + local, 2 + 3 * reach, seed);
        return window.isGround(local + glm::ivec3(glm::round(displacement * (reach + 0.49))));
    });
}

} // namespace terrane
