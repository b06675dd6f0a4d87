#include "light/light.hpp"

#include "base/profiler.hpp"

#include <terrane/multiversion.hpp>

// Instead of a queue of voxels, the flood keeps one bit for "at least this bright" and grows that set once for each
// level, 64 voxels to a word.

namespace terrane {
namespace {

using Window = Lighter::Window;

void clear(LightLevels& levels)
{
    for (PaddedBits& plane : levels.planes)
        plane.words.fill(0);
}

/// Flips the plane's bit for every voxel that is both reached and open.
void toggle(PaddedBits& plane, const Window& reached, const Window& open)
{
    for (int z = -1; z <= chunkSide; ++z)
        for (int x = -1; x <= chunkSide; ++x) {
            const int from = Window::wordOf(x, z);
            plane[PaddedBits::wordOf(x, z)] ^=
                (reached[from] & open[from]) >> (Window::margin - 1) & PaddedBits::allBits;
        }
}

/// Records that the sets for the levels `lowest` to `highest` all equal `reached`. A voxel of level n is in the sets 1
/// to n, so bit k of n is the parity of the number of multiples of 2^k among them.
void record(LightLevels& levels, int lowest, int highest, const Window& reached, const Window& open)
{
    for (int plane = 0; plane < 4; ++plane)
        if (((highest ^ (lowest - 1)) >> plane & 1) != 0)
            toggle(levels.planes[plane], reached, open);
}

/// Spreads light one step in all six directions, in the rows from which `level` can still reach the chunk. Light that
/// wraps from one row to the next is too far out to matter. Returns whether any voxel was added.
bool spread(const Window& __restrict from, Window& __restrict to, const Window& __restrict open, int level)
{
    std::uint64_t added = 0;
    const int end = Window::wordOf(-Window::margin, chunkSide + level);
    for (int word = Window::wordOf(-Window::margin, -level); word < end; ++word) {
        const std::uint64_t here = from[word];
        const std::uint64_t beside =
            from[word - 1] | from[word + 1] | from[word - Window::side] | from[word + Window::side];
        const std::uint64_t fresh = (here << 1 | here >> 1 | beside) & open[word] & ~here;
        to[word] = here | fresh;
        added |= fresh;
    }
    return added != 0;
}

/// `sourceLevels` has a bit for each level at which `addSources(level, window)` has something to add.
void flood(Lighter::Scratch& scratch, unsigned sourceLevels, const auto& addSources, LightLevels& levels)
{
    Window* reached = &scratch.reached;
    Window* next = &scratch.next;
    reached->words.fill(0);
    clear(levels);
    for (int level = std::bit_width(sourceLevels) - 1; level >= 1; --level) {
        if ((sourceLevels >> level & 1) != 0)
            addSources(level, *reached);
        const bool grew = level > 1 && spread(*reached, *next, scratch.open, level - 1);
        if (!grew && (sourceLevels & ((1U << level) - 1)) == 0) {
            record(levels, 1, level, *reached, scratch.open);
            return;
        }
        record(levels, level, level, *reached, scratch.open);
        std::swap(reached, next);
    }
}

void addDaylight(const Neighbourhood& around, int chunkY, Window& reached)
{
    const int bottom = chunkY * chunkSide - Window::margin;
    Window::forEachColumnPart(around, [&](const Column& column, int word, int pillar, auto width, int rows) {
        for (int row = 0; row < rows; ++row)
            for (int x = 0; x < width; ++x) {
                const int shaded = std::clamp(column.skyFloors()[pillar + pillarAt(x, row)] - bottom, 0, 63);
                reached[word + Window::side * row + x] = ~std::uint64_t{0} << static_cast<std::uint64_t>(shaded);
            }
    });
}

void addEmitters(const Neighbourhood& around, int chunkY, int level, Window& reached, Window& spare)
{
    spare.gather(around, chunkY, [level](const Section& section) -> const VoxelBits& {
        const auto found = std::ranges::find(section.emitters(), level, &Section::Emitters::level);
        return found == section.emitters().end() ? Section::empty().bits(Form::Opaque) : found->bits;
    });
    for (int word = 0; word < Window::area; ++word)
        reached[word] |= spare[word];
}

TERRANE_MULTIVERSION void lightChunk(const Neighbourhood& around, int chunkY, Lighter::Scratch& scratch,
                                     ChunkLight& light)
{
    int lowestFloor = HeightRange::highest + 1;
    int highestFloor = Column::noSkyFloor;
    unsigned emitted = 0;
    for (const auto& column : around.columns) {
        lowestFloor = std::min(lowestFloor, column->lowestSkyFloor());
        highestFloor = std::max(highestFloor, column->highestSkyFloor());
        for (int y = chunkY - 1; y <= chunkY + 1; ++y)
            for (const Section::Emitters& emitters : column->section(y).emitters())
                emitted |= 1U << emitters.level;
    }
    const bool allDaylight = highestFloor < chunkY * chunkSide;
    const bool noDaylight = lowestFloor >= (chunkY + 1) * chunkSide + maxLightLevel;

    if (emitted != 0 || !(allDaylight || noDaylight)) {
        scratch.open.gather(around, chunkY, Form::Opaque);
        for (std::uint64_t& word : scratch.open.words)
            word = ~word;
    }

    if (allDaylight || noDaylight) {
        for (PaddedBits& plane : light.sky.planes)
            plane.words.fill(allDaylight ? PaddedBits::allBits : 0);
    } else {
        flood(
            scratch, 1U << maxLightLevel, [&](int, Window& reached) { addDaylight(around, chunkY, reached); },
            light.sky);
    }

    if (emitted != 0) {
        const auto addSources = [&](int level, Window& reached) {
            addEmitters(around, chunkY, level, reached, &reached == &scratch.next ? scratch.reached : scratch.next);
        };
        flood(scratch, emitted, addSources, light.block);
    } else if (light.hasBlockLight) {
        clear(light.block);
    }
    light.hasBlockLight = emitted != 0;
}

} // namespace

Lighter& Lighter::ofThisThread()
{
    thread_local const auto lighter = std::make_unique<Lighter>();
    return *lighter;
}

const ChunkLight& Lighter::light(const Neighbourhood& around, int chunkY)
{
    const ProfileScope scope(Zone::Light);
    lightChunk(around, chunkY, scratch_, light_);
    return light_;
}

} // namespace terrane
