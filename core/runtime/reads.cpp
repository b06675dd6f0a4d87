#include "runtime/reads.hpp"

#include "base/text.hpp"
#include "formats/nbt.hpp"

namespace terrane {
namespace {

TerraneEntity entityOf(glm::ivec3 voxel, const Attachment& attachment, std::deque<std::string>& texts)
{
    const glm::dvec3 place = glm::dvec3(voxel) + 0.5 + attachment.offset;
    const std::string& id = texts.emplace_back(nbt::toUtf8(nbt::Tag(nbt::Type::Compound, attachment.nbt)["id"].body()));
    // A file is a compound with an empty name.
    const std::string& file = texts.emplace_back(std::string("\12\0\0", 3) + attachment.nbt);
    return {attachment.kind == Attachment::Kind::BlockEntity,
            attachment.orientation.mirrored,
            static_cast<std::uint8_t>(attachment.orientation.turns),
            attachment.dataVersion,
            place.x,
            place.y,
            place.z,
            id.c_str(),
            reinterpret_cast<const std::uint8_t*>(file.data()),
            file.size()};
}

} // namespace

SliceIds idsOf(const Slice& slice, const BlockLooks& looks, NameTable& names)
{
    return {std::from_range, slice.patches | std::views::transform([&](const Patch& patch) {
                                 return names.idsOf(patch.blocks.palette(), looks);
                             })};
}

void unpackBlocks(const Slice& slice, const SliceIds& ids, const BoxArray<TerraneBlockId>& out)
{
    for (int y = chunkOf(out.box.min.y); y <= chunkOf(out.box.max.y); ++y)
        if (const ChunkPos at(slice.position.x, y, slice.position.z); const Patch* patch = slice.at(y))
            unpackBlocks(patch->blocks, at, ids[y - slice.firstChunk], out);
        else
            unpackBlocks(Chunk(), at, std::array<TerraneBlockId, 1>{}, out);
}

void readBlocks(OpenWorld& world, const BoxArray<TerraneBlockId>& out, const std::stop_token& stop)
{
    const auto snapshot = world.snapshot();
    forEachColumnIn(out.box, {world.executor}, [&](std::size_t, ColumnPos position) {
        const auto slice = snapshot->slice(position, stop);
        unpackBlocks(*slice, idsOf(*slice, snapshot->generator->looks(), world.names), out);
    });
}

void readLight(OpenWorld& world, const BoxArray<std::uint8_t>& out, const std::stop_token& stop)
{
    const auto snapshot = world.snapshot();
    forEachColumnIn(out.box, {world.executor}, [&](std::size_t, ColumnPos position) {
        const Neighbourhood around = snapshot->around(position, stop);
        for (int y = chunkOf(out.box.min.y); y <= chunkOf(out.box.max.y); ++y)
            unpackLight(Lighter::ofThisThread().light(around, y), {position.x, y, position.z}, out);
    });
}

void readGround(OpenWorld& world, const BoxArray<TerraneGround>& out, const std::stop_token& stop)
{
    const auto snapshot = world.snapshot();
    const std::vector biomes(std::from_range,
                             snapshot->generator->biomes() |
                                 std::views::transform([&](const Biome& biome) { return world.names.keep(biome.id); }));
    forEachColumnIn(out.box, {world.executor}, [&](std::size_t, ColumnPos position) {
        const auto slice = snapshot->slice(position, stop);
        forEachIn(out.box.clippedTo(Box::ofChunk({position.x, 0, position.z})), [&](glm::ivec3 place) {
            const Surface& surface = slice->surfaces[pillarOf(place)];
            *out.at(place) = {surface.ground.value_or(TERRANE_NO_HEIGHT), surface.water.value_or(TERRANE_NO_HEIGHT),
                              surface.tint, biomes[surface.biome]};
        });
    });
}

TerranePlace findSpawn(OpenWorld& world, const std::stop_token& stop)
{
    const auto snapshot = world.snapshot();
    const Generator& generator = *snapshot->generator;
    const auto [voxel, yaw] = valueOrThrow(generator.spawn(snapshot->state.landmarks.spawn));
    const glm::ivec3 feet = snapshot->slice(columnOf(voxel), stop)
                                ->findPlaceToStand(voxel, generator.recipe().height.bounds(), generator.looks())
                                .value_or(voxel);
    return {feet.x, feet.y, feet.z, yaw};
}

std::unique_ptr<OwnedEntities> readEntities(OpenWorld& world, const Box& box, const std::stop_token& stop)
{
    constexpr std::int64_t maxColumns = 65'536;
    const std::int64_t columns = std::int64_t{box.chunks().size().x} * box.chunks().size().z;
    if (columns > maxColumns)
        throwError(ErrorCode::TooLarge, "the box covers {} columns of 32 x 32, and the limit is {}", columns,
                   maxColumns);
    const auto snapshot = world.snapshot();
    std::vector<std::vector<std::pair<glm::ivec3, Attachment>>> found(columns);
    forEachColumnIn(box, {world.executor}, [&](std::size_t number, ColumnPos position) {
        snapshot->slice(position, stop)->forEachAttachment([&](glm::ivec3 voxel, const Attachment& attachment) {
            if (box.contains(voxel))
                found[number].emplace_back(voxel, attachment);
        });
    });
    auto list = std::make_unique<OwnedEntities>();
    for (const auto& [voxel, attachment] : found | std::views::join)
        list->entities.push_back(entityOf(voxel, attachment, list->texts));
    static_cast<TerraneEntities&>(*list) = {sizeof(TerraneEntities), list->entities.size(), list->entities.data()};
    return list;
}

std::unique_ptr<OwnedFarRegion> readFarRegion(OpenWorld& world, RegionPos position, const std::stop_token& stop)
{
    const auto far = world.farRegion(position, stop);
    const LodSource& source = far->source;
    const std::vector names(std::from_range,
                            split(source.names, '\n') |
                                std::views::transform([&](std::string_view name) { return world.names.keep(name); }));
    auto region = std::make_unique<OwnedFarRegion>();
    for (int cell = 0; cell < regionArea; ++cell) {
        const TerraneLodProfile& profile = source.profiles[source.profileNumbers[cell]];
        const bool hasGround = source.grounds[cell] != TERRANE_LOD_NONE;
        const int base = hasGround ? source.grounds[cell] : 0;
        const std::span<const FarLayer> layers = far->landscape.at(cell % regionSide, cell / regionSide);
        region->ownCells.push_back({{hasGround ? base : TERRANE_NO_HEIGHT,
                                     profile.water == TERRANE_LOD_NONE ? TERRANE_NO_HEIGHT : base + profile.water,
                                     source.tints[cell], names[profile.biome]},
                                    layers.empty() ? TERRANE_NO_HEIGHT : layers.front().top - 1,
                                    layers.empty() ? 0 : layers.front().topColour});
    }
    static_cast<TerraneFarRegion&>(*region) = {sizeof(TerraneFarRegion), far->wasCached, region->ownCells.data(),
                                               &region->ownMesh.emplace(far->quadrants)};
    return region;
}

} // namespace terrane
