#include "noise/noise.hpp"

#include "noise/octaves.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise/noise.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): it compiles this file once for each target

#include "noise/kernels_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

constexpr std::size_t laneCount = hn::MaxLanes(floatLanes);

/// A batch is one vector's worth of an array, from `first` on. Only the last batch of a call is short.
struct Batch {
    std::size_t first, size;

    HWY_INLINE Coordinates load(const double* array) const
    {
        std::array<double, laneCount> padded;
        array += first;
        if (size < laneCount) [[unlikely]] {
            padded.fill(0);
            std::copy_n(array, size, padded.begin());
            array = padded.data();
        }
        return {hn::LoadU(doubleLanes, array), hn::LoadU(doubleLanes, array + laneCount / 2)};
    }

    HWY_INLINE Floats load(const float* array) const
    {
        return size == laneCount ? hn::LoadU(floatLanes, array + first) : hn::LoadN(floatLanes, array + first, size);
    }

    HWY_INLINE void store(Floats values, float* array) const
    {
        if (size == laneCount) [[likely]]
            hn::StoreU(values, floatLanes, array + first);
        else
            hn::StoreN(values, floatLanes, array + first, size);
    }
};

HWY_INLINE void inBatches(std::size_t count, const auto& work)
{
    std::size_t first = 0;
    for (; first + laneCount <= count; first += laneCount)
        work(Batch{first, laneCount});
    if (first < count)
        work(Batch{first, count - first});
}

struct Points2 {
    Coordinates x, z;

    HWY_INLINE Axis axisX(const Octave& octave) const { return locate(x, octave.frequency, octave.phase[0], primeX); }
    HWY_INLINE Axis axisZ(const Octave& octave) const { return locate(z, octave.frequency, octave.phase[2], primeZ); }
};

/// This many points go through each stage together.
constexpr std::size_t groupSize = 256;

/// Holds a group of points along one axis, placed on one octave's lattice. Placing them in a separate pass keeps each
/// loop's dependency chain short enough for the CPU to overlap batches.
class LocatedAxis {
public:
    HWY_INLINE void locateAll(const double* metres, std::size_t count, double frequency, double phase,
                              std::uint32_t prime)
    {
        inBatches(count, [&](Batch batch) HWY_ATTR {
            const Axis axis = locate(batch.load(metres), frequency, phase, prime);
            hn::Store(axis.cell, wordLanes, &cells_[batch.first]);
            hn::Store(axis.fraction, floatLanes, &fractions_[batch.first]);
        });
    }

    HWY_INLINE Axis operator[](Batch batch) const
    {
        return {hn::Load(wordLanes, &cells_[batch.first]), hn::Load(floatLanes, &fractions_[batch.first])};
    }

    /// Returns one point in every lane.
    HWY_INLINE Axis broadcast(std::size_t at) const { return {words(cells_[at]), floats(fractions_[at])}; }
    bool entersCell(std::size_t at) const { return at == 0 || cells_[at] != cells_[at - 1]; }

private:
    HWY_ALIGN std::array<std::uint32_t, groupSize> cells_;
    HWY_ALIGN std::array<float, groupSize> fractions_;
};

HWY_INLINE Floats shaped(Floats value, bool ridged)
{
    value = clampToUnit(value);
    if (!ridged)
        return value;
    const Floats crest = floats(1) - hn::Abs(value);
    return floats(2) * crest * crest - floats(1);
}

/// `count` is at most `groupSize`. In 2D, `y` is null.
HWY_FLATTEN HWY_NOINLINE void sampleGroup(const TerraneNoise& noise, const Octaves& octaves, std::size_t count,
                                          const double* x, const double* y, const double* z, float* out)
{
    LocatedAxis xs;
    LocatedAxis ys;
    LocatedAxis zs;
    HWY_ALIGN std::array<float, groupSize> values;

    const std::uint32_t kind = noise.kind;
    const bool ridged = noise.fractal == TERRANE_FRACTAL_RIDGED;
    std::fill_n(out, count, 0.0f);
    for (const Octave octave : octaves) {
        const Words seed = words(octave.seed);
        const auto compute = [&](const auto& kernel) HWY_ATTR {
            for (std::size_t first = 0; first < count; first += laneCount)
                hn::Store(kernel(Batch{first, laneCount}), floatLanes, &values[first]);
        };
        xs.locateAll(x, count, octave.frequency, octave.phase[0], primeX);
        zs.locateAll(z, count, octave.frequency, octave.phase[2], primeZ);
        if (y) {
            ys.locateAll(y, count, octave.frequency, octave.phase[1], primeY);
            if (kind == TERRANE_NOISE_GRADIENT)
                compute([&](Batch at) HWY_ATTR {
                    return gradient3(gradientAxis<0>(seed, xs[at]), gradientAxis<1>(seed, ys[at]),
                                     gradientAxis<2>(seed, zs[at]));
                });
            else
                compute([&](Batch at) HWY_ATTR { return cellular3(kind, seed, xs[at], ys[at], zs[at]); });
        } else if (kind == TERRANE_NOISE_GRADIENT) {
            compute([&](Batch at) HWY_ATTR { return gradient2(seed, xs[at], zs[at]).value; });
        } else {
            compute([&](Batch at) HWY_ATTR { return cellular2(kind, seed, xs[at], zs[at]); });
        }
        inBatches(count, [&](Batch batch) HWY_ATTR {
            const Floats value = shaped(hn::Load(floatLanes, &values[batch.first]), ridged);
            batch.store(batch.load(out) + value * floats(octave.weight), out);
        });
    }
}

/// In 2D, `y` is null.
void sample3(const TerraneNoise* noise, std::size_t count, const double* x, const double* y, const double* z,
             float* out)
{
    const Octaves octaves = octavesOf(*noise);
    for (std::size_t first = 0; first < count; first += groupSize)
        sampleGroup(*noise, octaves, std::min(groupSize, count - first), x + first, y ? y + first : nullptr, z + first,
                    out + first);
}

/// This many places go through every level together, so that their cells stay in the CPU's fastest cache.
constexpr std::size_t placesAtOnce = 128;

/// Adds one octave for some places, at each of a group of heights. Corners are hashed once for each cell.
HWY_FLATTEN HWY_NOINLINE void addLevels(const TerraneNoise& noise, const Octave octave, const std::size_t count,
                                        const LocatedAxis& xs, const LocatedAxis& ys, const LocatedAxis& zs,
                                        std::size_t levels, std::size_t stride, float* out)
{
    const Words seed = words(octave.seed);
    const std::uint32_t kind = noise.kind;
    const bool ridged = noise.fractal == TERRANE_FRACTAL_RIDGED;
    std::array<CellsAcross, placesAtOnce / laneCount> cells;
    inBatches(count, [&](Batch batch) HWY_ATTR {
        cells[batch.first / laneCount].x = gradientAxis<0>(seed, xs[batch]);
        cells[batch.first / laneCount].z = gradientAxis<2>(seed, zs[batch]);
    });
    for (std::size_t level = 0; level < levels; ++level, out += stride) {
        const Axis y = ys.broadcast(level);
        const auto add = [&](const auto& valueOf) HWY_ATTR {
            inBatches(count, [&](Batch batch) HWY_ATTR {
                batch.store(batch.load(out) + shaped(valueOf(batch), ridged) * floats(octave.weight), out);
            });
        };
        if (kind != TERRANE_NOISE_GRADIENT) {
            add([&](Batch batch) HWY_ATTR { return cellular3(kind, seed, xs[batch], y, zs[batch]); });
            continue;
        }
        const GradientAxis height = gradientAxis<1>(seed, y);
        if (ys.entersCell(level))
            inBatches(count, [&](Batch batch) HWY_ATTR { cells[batch.first / laneCount].enter(height); });
        add([&](Batch batch) HWY_ATTR { return cells[batch.first / laneCount].valueAt(height); });
    }
}

void levels3(const TerraneNoise* noise, std::size_t count, const double* x, const double* z, std::size_t levels,
             const double* y, float* out)
{
    const std::size_t stride = count;
    std::fill_n(out, count * levels, 0.0f);
    LocatedAxis xs;
    LocatedAxis ys;
    LocatedAxis zs;
    for (const Octave& octave : octavesOf(*noise))
        for (std::size_t level = 0; level < levels; level += groupSize) {
            const std::size_t height = std::min(groupSize, levels - level);
            ys.locateAll(y + level, height, octave.frequency, octave.phase[1], primeY);
            for (std::size_t first = 0; first < count; first += placesAtOnce) {
                const std::size_t places = std::min(placesAtOnce, count - first);
                xs.locateAll(x + first, places, octave.frequency, octave.phase[0], primeX);
                zs.locateAll(z + first, places, octave.frequency, octave.phase[2], primeZ);
                addLevels(*noise, octave, places, xs, ys, zs, height, stride, out + level * stride + first);
            }
        }
}

void sample2(const TerraneNoise* noise, std::size_t count, const double* x, const double* z, float* out)
{
    sample3(noise, count, x, nullptr, z, out);
}

/// In 2D, `y` is null.
void warp3(const TerraneNoise* noise, float metres, std::size_t count, double* x, double* y, double* z)
{
    const std::array fields{octavesOf(*noise, 1), octavesOf(*noise, 2), octavesOf(*noise, 3)};
    const std::array axes{x, y, z};
    std::array<std::array<float, groupSize>, 3> shifts;
    for (std::size_t first = 0; first < count; first += groupSize) {
        const std::size_t size = std::min(groupSize, count - first);
        for (int axis = 0; axis < 3; ++axis)
            if (axes[axis])
                sampleGroup(*noise, fields[axis], size, x + first, y ? y + first : nullptr, z + first,
                            shifts[axis].data());
        for (int axis = 0; axis < 3; ++axis)
            for (std::size_t at = 0; axes[axis] && at < size; ++at)
                axes[axis][first + at] += shifts[axis][at] * metres;
    }
}

void warp2(const TerraneNoise* noise, float metres, std::size_t count, double* x, double* z)
{
    warp3(noise, metres, count, x, nullptr, z);
}

HWY_INLINE void accumulate(Sloped& sum, const Sloped& term, Floats amplitude, const Octave& octave)
{
    const Floats perMetre = amplitude * floats(static_cast<float>(octave.frequency));
    sum = {sum.value + clampToUnit(term.value) * amplitude, sum.slopeX + term.slopeX * perMetre,
           sum.slopeZ + term.slopeZ * perMetre};
}

HWY_FLATTEN void slope2(const TerraneNoise* noise, std::size_t count, const double* x, const double* z, float* out,
                        float* slopeX, float* slopeZ)
{
    const Octaves octaves = octavesOf(*noise);
    inBatches(count, [&](Batch batch) HWY_ATTR {
        const Points2 points{batch.load(x), batch.load(z)};
        Sloped sum{floats(0), floats(0), floats(0)};
        for (const Octave& octave : octaves)
            accumulate(sum, gradient2(words(octave.seed), points.axisX(octave), points.axisZ(octave)),
                       floats(octave.weight), octave);
        batch.store(sum.value, out);
        batch.store(sum.slopeX, slopeX);
        batch.store(sum.slopeZ, slopeZ);
    });
}

HWY_FLATTEN void erode2(const TerraneNoise* noise, std::size_t count, const double* x, const double* z,
                        const float* depth, float* height, float* slopeX, float* slopeZ)
{
    constexpr float gentleSlope = 0.15f; // below this, the way down is too uncertain to follow
    const Octaves octaves = octavesOf(*noise);
    for (const Octave& octave : octaves) // outermost, as each octave must wait for the one before
        inBatches(count, [&](Batch batch) HWY_ATTR {
            const Points2 points{batch.load(x), batch.load(z)};
            Sloped ground{batch.load(height), batch.load(slopeX), batch.load(slopeZ)};
            const Floats squared = ground.slopeX * ground.slopeX + ground.slopeZ * ground.slopeZ;
            const Floats inverse = floats(1) / hn::Sqrt(squared + floats(1e-8f));
            const Sloped cut = furrows(words(octave.seed), points.axisX(octave), points.axisZ(octave),
                                       hn::Neg(ground.slopeZ) * inverse, ground.slopeX * inverse);
            const Floats strength = squared / (squared + floats(gentleSlope * gentleSlope));
            accumulate(ground, cut, batch.load(depth) * floats(octave.weight / octaves[0].weight) * strength, octave);
            batch.store(ground.value, height);
            batch.store(ground.slopeX, slopeX);
            batch.store(ground.slopeZ, slopeZ);
        });
}

const TerraneNoiseAbility* tableForTarget()
{
    static constexpr TerraneNoiseAbility table{sizeof(table), sample2, sample3, warp2, warp3, slope2, erode2, levels3};
    return &table;
}

} // namespace
} // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(tableForTarget);

const TerraneNoiseAbility& noiseTable()
{
    return *HWY_DYNAMIC_DISPATCH(tableForTarget)();
}

} // namespace terrane
#endif
