#include "generate/canvas.hpp"

#include "generate/biomes.hpp"
#include "generate/surface_finder.hpp"
#include "landscape/object.hpp"
#include "voxel/cube_planes.hpp"

#include <terrane/multiversion.hpp>

#include <algorithm>
#include <ranges>

namespace terrane {
namespace {

Canvas& ownerOf(const TerraneTile* table)
{
    return *static_cast<Canvas*>(table->host_data);
}

/// Returns the part of each pillar's run that lies in a chunk, between two of its layers.
TERRANE_MULTIVERSION VoxelBits bitsOfRuns(const int* y0, const int* y1, int bottom, int lowest, int highest)
{
    VoxelBits bits{};
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        const int low = std::clamp(y0[pillar], lowest, highest + 1) - bottom;
        const int high = std::clamp(y1[pillar], lowest - 1, highest) - bottom;
        bits[pillar] = (~0U << (low & 31)) & (~0U >> (~high & 31)) & -static_cast<std::uint32_t>(low <= high);
    }
    return bits;
}

} // namespace

Canvas::Canvas(const InstanceSetup& setup, HeightRange height, const TileRequest& request, const Guides& guides,
               const Monitor& monitor)
    : setup_(setup),
      height_(height),
      request_(request),
      guides_(guides),
      monitor_(monitor),
      columns_(chunkArea, TerraneColumn{TERRANE_DERIVED_LEVEL, TERRANE_NO_LEVEL, 0, 0, 0, 0, 0}),
      builders_(height.chunkCount())
{
    if (request.field != 0)
        fieldValues_.assign(chunkArea, std::nanf(""));
    setup.updateBlocks(blocks_);
    table_ = {
        .size = sizeof(table_),
        .host_data = this,
        .columns = columns_.data(),
        .fill = [](TerraneTile* self, auto... arguments) { ownerOf(self).fill(arguments...); },
        .replace = [](TerraneTile* self, auto... arguments) { ownerOf(self).replace(arguments...); },
        .fill_layers = [](TerraneTile* self, auto... arguments) { ownerOf(self).fillLayers(arguments...); },
        .write = [](TerraneTile* self, int i, int j, int y0, std::uint32_t count,
                    const TerraneBlock* numbers) { ownerOf(self).write(i, j, y0, {numbers, count}); },
        .holds = [](const TerraneTile* self, auto... arguments) { return ownerOf(self).holds(arguments...); },
        .cancelled = [](const TerraneTile* self) { return ownerOf(self).monitor_.cancelled(); },
        .fail = [](TerraneTile* self, const char* message) { ownerOf(self).fail(textOf(message)); },
        .progress = [](const TerraneTile* self) { ownerOf(self).monitor_.progressed(); },
        .guides = [](TerraneTile* self, std::size_t count, const double* x, const double* z,
                     TerraneGuide* out) { return ownerOf(self).guide({x, count}, {z, count}, {out, count}); },
        .write_cube =
            [](TerraneTile* self, int i, int j, int y, std::uint32_t count, const TerraneBlock* palette,
               const std::uint16_t* indices) { ownerOf(self).writeCube({i, y, j}, {palette, count}, indices); },
        .block_entity = [](TerraneTile* self, int i, int j, int y, int dataVersion, const char* nbt,
                           std::size_t length) { ownerOf(self).addBlockEntity({i, y, j}, dataVersion, {nbt, length}); },
        .warn = [](TerraneTile* self, const char* message) { ownerOf(self).warnings_.push_back(textOf(message)); },
        .entity = [](TerraneTile* self, double x, double y, double z, int dataVersion, const char* nbt,
                     std::size_t length) { ownerOf(self).addEntity({x, y, z}, dataVersion, {nbt, length}); },
        .get = [](const TerraneTile* self, auto... arguments) { return ownerOf(self).get(arguments...); },
        .fill_columns = [](TerraneTile* self, auto... arguments) { ownerOf(self).fillColumns(arguments...); },
        .place = [](TerraneTile* self, const TerraneObject* object, int x, int y, int z,
                    auto... rest) { ownerOf(self).place(object, {x, y, z}, rest...); },
        .fill_biome = [](TerraneTile* self, auto... arguments) { ownerOf(self).fillBiome(arguments...); },
        .field = request.field,
        .profiling = request.isProfiled,
        .field_values = fieldValues_.data(),
        .spent =
            [](TerraneTile* self, const char* name, double seconds) {
                if (seconds > 0 && !textOf(name).empty())
                    ownerOf(self).times_[name] += seconds;
            },
    };
}

Block Canvas::translateNew(TerraneBlock number)
{
    setup_.updateBlocks(blocks_);
    if (number < blocks_.size())
        return blocks_[number];
    if (!problem_)
        fail(std::format("it used block number {}, and has only been given numbers up to {}", number,
                         blocks_.size() - 1));
    return {};
}

/// Calls `visit(builder, pillar, bits)` for the part of a vertical run in each chunk.
void Canvas::forEachPart(int i, int j, int y0, int y1, const auto& visit)
{
    y0 = std::max(y0, height_.min);
    y1 = std::min(y1, height_.max);
    if (withinChunk(i) != i || withinChunk(j) != j || y0 > y1)
        return;
    auto builder = builders_.begin() + (chunkOf(y0) - height_.firstChunk());
    std::uint32_t bits = ~0U << withinChunk(y0);
    for (int chunk = chunkOf(y0); chunk < chunkOf(y1); ++chunk, bits = ~0U)
        visit(*builder++, pillarAt(i, j), bits);
    visit(*builder, pillarAt(i, j), bits & bitRange(0, withinChunk(y1)));
}

void Canvas::fillWith(int i, int j, int y0, int y1, Block block)
{
    forEachPart(i, j, y0, y1,
                [&](ChunkBuilder& builder, int pillar, std::uint32_t bits) { builder.fill(pillar, bits, block); });
}

void Canvas::replace(int i, int j, int y0, int y1, TerraneBlock from, TerraneBlock to)
{
    const Block old = translate(from);
    const Block block = translate(to);
    forEachPart(i, j, y0, y1, [&](ChunkBuilder& builder, int pillar, std::uint32_t bits) {
        if (const std::uint32_t matching = bits & builder.bitsOf(pillar, old); matching != 0)
            builder.fill(pillar, matching, block);
    });
}

void Canvas::fillLayers(int y0, int y1, TerraneBlock number)
{
    const Block block = translate(number);
    const Box layers = Box{{0, y0, 0}, {chunkSide - 1, y1, chunkSide - 1}}.clippedTo(height_.bounds());
    if (!layers.empty())
        for (int y = layers.chunks().min.y; y <= layers.chunks().max.y; ++y)
            builders_[y - height_.firstChunk()].fill(layers.within({0, y, 0}), block);
}

void Canvas::write(int i, int j, int y0, std::span<const TerraneBlock> numbers)
{
    std::int64_t y = y0;
    for (const auto run : numbers | std::views::chunk_by(std::equal_to())) {
        if (y > height_.max)
            return;
        const std::int64_t top = std::min<std::int64_t>(y + std::ssize(run) - 1, height_.max);
        fill(i, j, static_cast<int>(y), static_cast<int>(top), run.front());
        y = top + 1;
    }
}

void Canvas::writeCube(glm::ivec3 corner, std::span<const TerraneBlock> numbers, const std::uint16_t* indices)
{
    constexpr int side = 16;
    constexpr std::size_t volume = 4096;
    if ((corner & (side - 1)) != glm::ivec3() || numbers.size() > 2 * volume ||
        (indices ? highestOf({indices, volume}) : 0U) >= numbers.size()) {
        fail("it wrote a cube whose corner is no multiple of 16, or with an index past its palette");
        return;
    }
    const Box cube{corner, corner + (side - 1)};
    if (!Box{{0, height_.min - side + 1, 0}, {side, height_.max, side}}.contains(corner))
        return;
    ChunkBuilder& builder = builders_[chunkOf(std::max(corner.y, height_.min)) - height_.firstChunk()];
    const ChunkPos at = corner >> 5;
    std::vector<Block> palette;
    palette.reserve(numbers.size());
    for (const TerraneBlock number : numbers)
        palette.push_back(translate(number));
    if (indices)
        builder.fillCube(cube.within(at).min, palette, std::span<const std::uint16_t, volume>(indices, volume));
    else
        builder.fill(cube.within(at), palette.front());
    for (const Box& outside : {Box{cube.min, {cube.max.x, height_.min - 1, cube.max.z}},
                               Box{{cube.min.x, height_.max + 1, cube.min.z}, cube.max}})
        if (!outside.empty())
            builder.fill(outside.within(at), Block());
}

void Canvas::addBlockEntity(glm::ivec3 voxel, int dataVersion, std::string_view nbt)
{
    if (Box{{0, height_.min, 0}, {chunkSide - 1, height_.max, chunkSide - 1}}.contains(voxel))
        attachments_.push_back({Attachment::Kind::BlockEntity, voxel, {}, {}, dataVersion, std::string(nbt)});
}

void Canvas::addEntity(glm::dvec3 place, int dataVersion, std::string_view nbt)
{
    const glm::dvec3 corner = glm::floor(place);
    if (glm::all(glm::greaterThanEqual(corner, {0, height_.min, 0})) &&
        glm::all(glm::lessThan(corner, {chunkSide, height_.max + 1, chunkSide})))
        attachments_.push_back(
            {Attachment::Kind::Entity, corner, place - corner - 0.5, {}, dataVersion, std::string(nbt)});
}

bool Canvas::holds(int i, int j, int y, TerraneBlock number)
{
    const Block block = translate(number);
    bool held = false;
    forEachPart(i, j, y, y, [&](const ChunkBuilder& builder, int pillar, std::uint32_t bits) {
        held = (builder.bitsOf(pillar, block) & bits) != 0;
    });
    return held;
}

Block Canvas::blockAt(int i, int j, int y)
{
    Block block;
    forEachPart(i, j, y, y, [&](const ChunkBuilder& builder, int /*pillar*/, std::uint32_t /*bits*/) {
        block = builder.current().at({i, withinChunk(y), j});
    });
    return block;
}

TerraneBlock Canvas::get(int i, int j, int y)
{
    const auto [entry, isNew] = numbers_.try_emplace(blockAt(i, j, y));
    return isNew ? entry->second = setup_.numberOf(entry->first) : entry->second;
}

void Canvas::fillColumns(const int* y0, const int* y1, TerraneBlock from, TerraneBlock number)
{
    const Block block = translate(number);
    const Block old = from == TERRANE_ANY_BLOCK ? Block() : translate(from);
    int lowest = height_.max + 1;
    int highest = height_.min - 1;
    for (int pillar = 0; pillar < chunkArea; ++pillar) {
        lowest = std::min(lowest, y0[pillar] <= y1[pillar] ? y0[pillar] : lowest);
        highest = std::max(highest, y0[pillar] <= y1[pillar] ? y1[pillar] : highest);
    }
    lowest = std::max(lowest, height_.min);
    highest = std::min(highest, height_.max);
    for (int chunkY = chunkOf(lowest); lowest <= highest && chunkY <= chunkOf(highest); ++chunkY) {
        ChunkBuilder& builder = builders_[chunkY - height_.firstChunk()];
        const int bottom = chunkY * chunkSide;
        VoxelBits bits = sdk::dispatch<bitsOfRuns>(y0, y1, bottom, std::max(lowest, bottom),
                                                   std::min(highest, bottom + chunkSide - 1));
        if (from != TERRANE_ANY_BLOCK)
            keepOnly(bits, builder.current().where([&](Block held) { return held == old; }));
        if (std::ranges::fold_left(bits, ~0U, std::bit_and()) == ~0U)
            builder.fill(Box::ofChunk({0, 0, 0}), block);
        else if (!isEmpty(bits))
            builder.fill(bits, block);
    }
}

/// The reference is valid until the next call.
const BlockLook& Canvas::lookOf(Block block)
{
    const auto [entry, isNew] = looks_.try_emplace(block);
    return isNew ? entry->second = setup_.declarations().looks.of(block) : entry->second;
}

void Canvas::place(const TerraneObject* table, glm::ivec3 foot, int turns, std::uint32_t flags)
{
    if (table == nullptr) {
        fail("it placed an object that it does not have");
        return;
    }
    const Object& object = *static_cast<const Object*>(table->host_data);
    const Area near = request_.area().grownBy(object.reach());
    if (!Box{{near.min.x, height_.min - Object::maxHeight, near.min.y},
             {near.max.x, height_.max + Object::maxHeight + Object::maxRootDepth, near.max.y}}
             .contains(foot))
        return;
    const Orientation orientation{turns & 3, (flags & TERRANE_PLACE_MIRRORED) != 0};
    object.forEachRun(request_, foot, orientation, [&](const Object::PlacedRun& run) {
        const int i = run.pillar % chunkSide;
        const int j = run.pillar / chunkSide;
        const auto isFree = [&](int y) {
            const Block block = blockAt(i, j, y);
            return block == Block() || !lookOf(block).hasBulk();
        };
        if (run.isLeaves || lookOf(run.block).form == Form::Plant) {
            for (int y = run.low; y <= run.high; ++y)
                if (isFree(y))
                    fillWith(i, j, y, y, run.block);
            return;
        }
        int low = run.low;
        if ((flags & TERRANE_PLACE_ROOTED) != 0 && run.isLowest && lookOf(run.block).hasBulk())
            while (low > run.low - Object::maxRootDepth &&
                   (isFree(low - 1) || lookOf(blockAt(i, j, low - 1)).form == Form::Water))
                --low;
        fillWith(i, j, low, run.high, run.block);
    });
    for (Attachment& attachment : object.attachmentsIn(request_, height_, foot, orientation)) {
        const Block block = blockAt(attachment.voxel.x, attachment.voxel.z, attachment.voxel.y);
        placed_.emplace_back(std::move(attachment), block);
    }
}

/// A block entity goes with its block, and a later one replaces an earlier one.
void Canvas::keepPlacedAttachments()
{
    std::set<std::tuple<int, int, int>> taken;
    for (const Attachment& attachment : attachments_)
        if (attachment.kind == Attachment::Kind::BlockEntity)
            taken.emplace(attachment.voxel.x, attachment.voxel.y, attachment.voxel.z);
    for (auto& [attachment, block] : placed_ | std::views::reverse)
        if (const glm::ivec3 at = attachment.voxel;
            attachment.kind == Attachment::Kind::Entity ||
            (blockAt(at.x, at.z, at.y) == block && taken.emplace(at.x, at.y, at.z).second))
            attachments_.push_back(std::move(attachment));
}

void Canvas::fillBiome(int i, int j, int y0, int y1, std::uint32_t biome)
{
    if (const std::size_t count = setup_.declarations().biomes.size(); biome >= count || biome > BiomeCells::maxBiome)
        fail(std::format("it used biome number {}, and declared only {}", biome, count));
    else if (request_.step == 1 && withinChunk(i) == i && withinChunk(j) == j)
        biomeCells_.numbers.fill(i, j, y0, y1, static_cast<std::uint16_t>(biome + 1), height_);
}

bool Canvas::guide(std::span<const double> x, std::span<const double> z, std::span<TerraneGuide> out)
{
    const std::vector<Biome>& biomes = setup_.declarations().biomes;
    const std::optional<int> reach = setup_.declarations().guideReach;
    const Area allowed = request_.area().grownBy(reach.value_or(0));
    if (!reach)
        fail("it asked for guides, and declares no guide reach");
    for (std::size_t at = 0; at < out.size() && !problem_; ++at)
        if (const bool inside =
                x[at] >= allowed.min.x && x[at] <= allowed.max.x && z[at] >= allowed.min.y && z[at] <= allowed.max.y;
            !inside)
            fail(std::format("it asked for the guide at {},{}, which is beyond its guide reach of {} m", x[at], z[at],
                             reach.value_or(0)));
    if (problem_ || guides_.empty()) {
        std::ranges::fill(out, TerraneGuide{1, 0, 0, TERRANE_NO_BIOME, 0});
        return false;
    }

    guides_.sample(x, z, out);
    std::vector<std::optional<std::uint32_t>> biomeNumbers(guides_.names.size());
    std::vector<std::optional<Mix>> mixes(guides_.names.size());
    mixes[0] = Mix();
    boost::unordered_flat_map<Block, TerraneBlock> blockNumbers;
    for (std::size_t at = 0; at < out.size(); ++at) {
        TerraneGuide& guide = out[at];
        std::optional<std::uint32_t>& biome = biomeNumbers[guide.biome];
        std::optional<Mix>& mix = mixes[guide.surface];
        if (!biome)
            biome = numberOfBiome(biomes, guides_.names[guide.biome]).value_or(TERRANE_NO_BIOME);
        if (!mix)
            mix = surfaceMixOf(guides_.names[guide.surface]).value_or(Mix());
        guide.biome = *biome;
        if (guide.surface == 0)
            continue;
        const auto [number, isNew] = blockNumbers.try_emplace(mix->at(glm::floor(glm::dvec3(x[at], 0, z[at]))));
        if (isNew)
            number->second = setup_.numberOf(number->first);
        guide.surface = number->second;
    }
    return true;
}

void Canvas::fail(std::string message)
{
    if (!problem_)
        problem_.emplace(ErrorCode::PluginFailed, std::move(message));
}

Result<Tile> Canvas::finish() &&
{
    if (!placed_.empty())
        keepPlacedAttachments();
    warnings_.append_range(setup_.lateWarnings());
    Tile tile{height_.firstChunk(),
              {},
              {},
              std::move(attachments_),
              std::move(warnings_),
              std::move(biomeCells_),
              std::move(fieldValues_),
              {std::from_range, times_}};
    tile.chunks.reserve(builders_.size());
    for (ChunkBuilder& builder : builders_)
        tile.chunks.push_back(std::move(builder).finish());

    const Declarations& declared = setup_.declarations();
    const Result<> described = attempt([&] {
        setup_.updateBlocks(blocks_);
        readSurfaces(columns_, blocks_, height_, declared.biomes, tile);
        tile.biomeCells.resolve(declared.biomes);
        std::optional<SurfaceFinder> finder;
        for (int pillar = 0; pillar < chunkArea; ++pillar)
            if (columns_[pillar].ground == TERRANE_DERIVED_LEVEL) {
                if (!finder)
                    finder.emplace(tile, declared.looks);
                finder->derive(pillar, tile.surfaces[pillar]);
            }
    });
    if (const auto problem = problem_ ? problem_ : setup_.problem())
        return std::unexpected(*problem);
    return described.transform([&] { return std::move(tile); });
}

} // namespace terrane
