#include "export/writers.hpp"
#include "formats/bytes.hpp"
#include "voxel/look_rules.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <cmath>
#include <limits>

namespace terrane {
namespace {

constexpr int voxTileSide = 256;
/// MagicaVoxel's scene ends this far from its origin on each axis.
constexpr int voxReach = 1000;

/// Calls `visit(lowestVoxel, count, colour)` for each upright run of a column within a box.
void forEachColouredRun(ExportJob& job, ColumnPos position, const Box& part, const auto& visit)
{
    const Slice slice = job.slice(position);
    slice.forEachAttachment(
        [&](glm::ivec3, const Attachment&) { job.warn("entities and block entities are left out"); });
    for (int y = part.chunks().min.y; y <= part.chunks().max.y; ++y) {
        const ChunkPos at(position.x, y, position.z);
        const Chunk& chunk = slice.at(y)->blocks;
        std::vector<BlockLook> looks;
        for (const Block block : chunk.palette())
            if (looks.emplace_back(job.generator.looks().of(block)).form == Form::Empty && !block.isAir())
                job.warn("invisible blocks are left out", block.name());
        const Box local = part.within(at);
        forEachIn({{local.min.x, 0, local.min.z}, {local.max.x, 0, local.max.z}}, [&](glm::ivec3 foot) {
            const int pillar = pillarAt(foot.x, foot.z);
            chunk.forEachRun(pillar, [&](int low, int high, std::uint32_t index) {
                // A tint may change from one cell of biome to the next.
                const bool isSplit = looks[index].tinted && !slice.biomeCells.empty();
                while (low <= high && looks[index].form != Form::Empty) {
                    const int top = isSplit ? std::min(low | (Cells<Colour>::side - 1), high) : high;
                    const glm::ivec3 voxel = at * chunkSide + foot + glm::ivec3(0, low, 0);
                    visit(voxel, top - low + 1, looks[index].colourUnder(slice.tintAt(voxel)));
                    low = top + 1;
                }
            });
        });
    }
}

/// Picks at most 255 colours, and maps each colour in the box to the nearest of them.
struct VoxColours {
    explicit VoxColours(ExportJob& job)
    {
        std::mutex mutex;
        std::map<Colour, std::int64_t> uses;
        forEachColumnIn(job.box, job.control.stage(0, 2), [&](std::size_t, ColumnPos position) {
            boost::unordered_flat_map<Colour, std::int64_t> here;
            forEachColouredRun(job, position, job.box,
                               [&](glm::ivec3, int count, Colour colour) { here[colour] += count; });
            const std::scoped_lock lock(mutex);
            for (const auto& [colour, count] : here) {
                uses[colour] += count;
                voxels += count;
            }
            if (voxels > maxVoxels)
                throwError(ErrorCode::TooLarge,
                           "the box has more than the {} voxels that the format can hold; export it in parts",
                           maxVoxels);
        });
        choose(uses);
        if (uses.size() > palette.size())
            job.warn(std::format("its {} colours are reduced to {}", uses.size(), palette.size()));
    }

    /// Repeatedly adds the colour with the largest weighted error.
    void choose(const std::map<Colour, std::int64_t>& uses)
    {
        struct Candidate {
            Colour colour;
            double weight, error;
        };
        std::vector<Candidate> candidates;
        candidates.reserve(uses.size());
        for (const auto& [colour, count] : uses)
            candidates.push_back({colour, std::sqrt(static_cast<double>(count)), std::numeric_limits<double>::max()});
        while (palette.size() < std::min<std::size_t>(uses.size(), 255)) {
            palette.push_back(std::ranges::max(candidates, {}, &Candidate::error).colour);
            for (Candidate& candidate : candidates)
                if (const double error = candidate.weight * squaredColourDistance(candidate.colour, palette.back());
                    error < candidate.error) {
                    candidate.error = error;
                    numbers[candidate.colour] = static_cast<char>(palette.size());
                }
        }
    }

    static constexpr std::int64_t maxVoxels = 500'000'000;
    std::int64_t voxels = 0;
    std::vector<Colour> palette;
    boost::unordered_flat_map<Colour, char> numbers;
};

std::string voxNumbers(std::initializer_list<std::int64_t> numbers)
{
    std::string bytes;
    for (const std::int64_t number : numbers)
        append<std::endian::little>(bytes, static_cast<std::int32_t>(number));
    return bytes;
}

std::string voxChunk(std::string_view id, const std::string& content)
{
    return std::string(id) + voxNumbers({std::ssize(content), 0}) + content;
}

/// Returns the scene graph: a root transform, a group, and a transform and a shape for each model.
std::string voxSceneOf(std::span<const glm::ivec3> centres)
{
    const std::int64_t count = std::ssize(centres);
    std::string group = voxNumbers({1, 0, count});
    std::string models;
    for (std::int64_t model = 0; model < count; ++model) {
        const std::int64_t node = 2 + 2 * model;
        const std::string shift = std::format("{} {} {}", centres[model].x, centres[model].y, centres[model].z);
        group += voxNumbers({node});
        models += voxChunk("nTRN", voxNumbers({node, 0, node + 1, -1, 0, 1, 1, 2}) + "_t" +
                                       voxNumbers({std::ssize(shift)}) + shift);
        models += voxChunk("nSHP", voxNumbers({node + 1, 0, 1, model, 0}));
    }
    return voxChunk("nTRN", voxNumbers({0, 0, 1, -1, -1, 1, 0})) + voxChunk("nGRP", group) + models +
           voxChunk("LAYR", voxNumbers({0, 0, -1}));
}

/// Writes the models of a stack of tiles, and adds their centres.
void writeVoxTiles(ExportJob& job, const Box& stack, const VoxColours& colours, const JobControl& control,
                   OutputFile& out, std::vector<glm::ivec3>& centres)
{
    const glm::ivec3 size = stack.size();
    const int levels = (size.y - 1) / voxTileSide + 1;
    std::vector parts(
        levels, std::vector<std::string>(static_cast<std::size_t>(stack.chunks().size().x) * stack.chunks().size().z));
    forEachColumnIn(stack, control, [&](std::size_t number, ColumnPos position) {
        forEachColouredRun(job, position, stack, [&](glm::ivec3 lowest, int count, Colour colour) {
            const glm::ivec3 at = lowest - stack.min;
            const auto found = colours.numbers.find(colour);
            if (found == colours.numbers.end())
                throwError(ErrorCode::Io, "its land changed while it was being exported; try again");
            const char index = found->second;
            for (int y = at.y; y < at.y + count; ++y)
                parts[y / voxTileSide][number] +=
                    {static_cast<char>(at.x), static_cast<char>(size.z - 1 - at.z), static_cast<char>(y), index};
        });
    });
    for (int level = 0; level < levels; ++level) {
        const std::int64_t bytes = std::ranges::distance(parts[level] | std::views::join);
        if (bytes == 0)
            continue;
        const glm::ivec3 tile(size.x, size.z, std::min(size.y - level * voxTileSide, voxTileSide));
        out.write(voxChunk("SIZE", voxNumbers({tile.x, tile.y, tile.z})) + "XYZI" +
                  voxNumbers({bytes + 4, 0, bytes / 4}));
        for (const std::string& part : parts[level])
            out.write(part);
        const glm::ivec3 middle = job.box.min + job.box.size() / 2;
        // The model stands on the scene's floor, unless it would then reach too high.
        const int drop = std::clamp(job.box.size().y - voxReach, 0, job.box.size().y / 2);
        centres.push_back(glm::ivec3(stack.min.x - middle.x, middle.z - 1 - stack.max.z, level * voxTileSide - drop) +
                          tile / 2);
    }
}

void writeVox(ExportJob& job)
{
    job.requireSize(65'535, std::int64_t{1} << 36);
    const VoxColours colours(job);
    if (colours.voxels == 0)
        throwError(ErrorCode::Invalid, "the box holds nothing to see");
    if (const glm::ivec3 size = job.box.size(); std::max({size.x, size.y, size.z}) > 2 * voxReach)
        job.warn(std::format("the box is {} x {} x {}, and MagicaVoxel shows only what lies within 1,000 of its middle",
                             size.x, size.y, size.z),
                 {}, {}, "for that program, export it in parts of at most 2,000 a side");
    OutputFile out(job.file);
    const auto head = [](std::int64_t size) { return "VOX " + voxNumbers({150}) + "MAIN" + voxNumbers({0, size}); };
    out.write(head(0));
    std::vector<glm::ivec3> centres;
    const glm::ivec3 tiles = (job.box.size() - 1) / voxTileSide + 1;
    for (int number = 0; number < tiles.x * tiles.z; ++number) {
        const glm::ivec3 corner = job.box.min + voxTileSide * glm::ivec3(number % tiles.x, 0, number / tiles.x);
        const Box stack =
            job.box.clippedTo({corner, corner + glm::ivec3(voxTileSide - 1, job.box.size().y, voxTileSide - 1)});
        writeVoxTiles(job, stack, colours, job.control.stage(1, 2).stage(number, tiles.x * tiles.z), out, centres);
    }
    std::string palette;
    for (std::size_t at = 0; at < 256; ++at)
        append(palette, (at < colours.palette.size() ? colours.palette[at] << 8 : 0) | 255U);
    out.write(voxSceneOf(centres) + voxChunk("RGBA", palette));
    out.writeAt(0, head(static_cast<std::int64_t>(out.position() - head(0).size())));
    out.finish();
}

} // namespace

constexpr ExportFormat voxExport{"vox", ".vox", "MagicaVoxel model", writeVox};

} // namespace terrane
