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

/// Holds a bit for each of a window's rows.
using Rows = std::uint64_t;
static_assert(Window::side == std::numeric_limits<Rows>::digits);

/// Returns the chunk's own rows, and `margin` more on each side.
constexpr Rows rowsWithin(int margin)
{
    return ~Rows{0} >> (Window::side - chunkSide - 2 * margin) << (Window::margin - margin);
}

/// Gives `level` to the open voxels that are reached and have no level yet.
void record(LightLevels& levels, PaddedBits& recorded, int level, Rows rows, const Window& reached, const Window& open)
{
    for (rows &= rowsWithin(1); rows != 0; rows &= rows - 1) {
        const int z = std::countr_zero(rows) - Window::margin;
        const int from = Window::wordOf(-1, z);
        const int to = PaddedBits::wordOf(-1, z);
        std::array<std::uint64_t, PaddedBits::side> fresh;
        for (int x = 0; x < PaddedBits::side; ++x)
            fresh[x] =
                (reached[from + x] & open[from + x]) >> (Window::margin - 1) & PaddedBits::allBits & ~recorded[to + x];
        for (int x = 0; x < PaddedBits::side; ++x)
            recorded[to + x] |= fresh[x];
        for (auto planes = static_cast<unsigned>(level); planes != 0; planes &= planes - 1) {
            PaddedBits& plane = levels.planes[std::countr_zero(planes)];
            for (int x = 0; x < PaddedBits::side; ++x)
                plane[to + x] |= fresh[x];
        }
    }
}

/// Spreads light one step in all six directions, into the given rows, and returns those that gained a voxel. Light that
/// wraps from one row to the next is too far out to matter.
Rows spread(const Window& __restrict from, Window& __restrict to, const Window& __restrict open, Rows rows)
{
    Rows grown = 0;
    for (; rows != 0; rows &= rows - 1) {
        const int row = std::countr_zero(rows);
        std::uint64_t added = 0;
        for (int word = row * Window::side; word < (row + 1) * Window::side; ++word) {
            const std::uint64_t here = from[word];
            const std::uint64_t beside =
                from[word - 1] | from[word + 1] | from[word - Window::side] | from[word + Window::side];
            const std::uint64_t fresh = (here << 1 | here >> 1 | beside) & open[word] & ~here;
            to[word] = here | fresh;
            added |= fresh;
        }
        grown |= static_cast<Rows>(added != 0) << row;
    }
    return grown;
}

/// `sourceLevels` has a bit for each level at which `addSources(level, window)` has something to add.
void flood(Lighter::Scratch& scratch, unsigned sourceLevels, const auto& addSources, LightLevels& levels)
{
    Window* reached = &scratch.reached;
    Window* next = &scratch.next;
    reached->words.fill(0);
    scratch.recorded.words.fill(0);
    clear(levels);
    // A row that did not grow is the same in both windows, so it needs no work until a row beside it grows.
    Rows grown = 0;
    for (int level = std::bit_width(sourceLevels) - 1; level >= 1; --level) {
        if ((sourceLevels >> level & 1) != 0) {
            addSources(level, *reached);
            grown = ~Rows{0};
        }
        if (grown == 0)
            continue;
        record(levels, scratch.recorded, level, grown, *reached, scratch.open);
        // From further out, the next level cannot reach the chunk.
        if (level > 1)
            grown = spread(*reached, *next, scratch.open, (grown | grown << 1 | grown >> 1) & rowsWithin(level - 1));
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
                // GCC vectorises these two shifts for AVX2, but not one of 64 bits.
                const std::uint32_t low = (shaded < 32 ? ~0U : 0U) << (shaded & 31);
                const std::uint32_t high = ~0U << std::max(shaded - 32, 0);
                reached[word + Window::side * row + x] = std::uint64_t{high} << 32 | low;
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
    sdk::dispatch<lightChunk>(around, chunkY, scratch_, light_);
    return light_;
}

} // namespace terrane
