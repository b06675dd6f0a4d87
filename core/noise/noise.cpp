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

/// The lanes' worth of an array that starts at `first`. Only the last batch of a call is short.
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

    HWY_INLINE Floats load(const float* array) const { return hn::LoadN(floatLanes, array + first, size); }

    HWY_INLINE void store(Floats values, float* array) const
    {
        if (size == laneCount) [[likely]]
            hn::StoreU(values, floatLanes, array + first);
        else
            hn::StoreN(values, floatLanes, array + first, size);
    }

    HWY_INLINE void add(Floats values, double* array) const
    {
        std::array<float, laneCount> lanes{};
        hn::StoreU(values, floatLanes, lanes.data());
        for (std::size_t lane = 0; lane < size; ++lane)
            array[first + lane] += lanes[lane];
    }
};

HWY_INLINE void inBatches(std::size_t count, const auto& work)
{
    for (std::size_t first = 0; first < count; first += laneCount)
        work(Batch{first, std::min(laneCount, count - first)});
}

struct Points2 {
    Coordinates x, z;

    HWY_INLINE Axis axisX(const Octave& octave) const { return locate(x, octave.frequency, octave.phase[0], primeX); }
    HWY_INLINE Axis axisZ(const Octave& octave) const { return locate(z, octave.frequency, octave.phase[2], primeZ); }

    HWY_INLINE Floats sample(std::uint32_t kind, const Octave& octave) const
    {
        if (kind == TERRANE_NOISE_GRADIENT)
            return gradient2(words(octave.seed), axisX(octave), axisZ(octave)).value;
        return cellular2(kind, words(octave.seed), axisX(octave), axisZ(octave));
    }
};

struct Points3 {
    Points2 level;
    Coordinates y;

    HWY_INLINE Floats sample(std::uint32_t kind, const Octave& octave) const
    {
        const Axis axisY = locate(y, octave.frequency, octave.phase[1], primeY);
        if (kind == TERRANE_NOISE_GRADIENT)
            return gradient3(words(octave.seed), level.axisX(octave), axisY, level.axisZ(octave));
        return cellular3(kind, words(octave.seed), level.axisX(octave), axisY, level.axisZ(octave));
    }
};

template <class Points>
HWY_FLATTEN HWY_NOINLINE Floats fractal(const TerraneNoise& noise, const Octaves& octaves, const Points& points)
{
    Floats sum = floats(0);
    for (const Octave& octave : octaves) {
        Floats value = points.sample(noise.kind, octave);
        if (noise.fractal == TERRANE_FRACTAL_RIDGED) {
            const Floats crest = floats(1) - hn::Abs(value);
            value = floats(2) * crest * crest - floats(1);
        }
        sum = sum + value * floats(octave.weight);
    }
    return sum;
}

void sample2(const TerraneNoise* noise, std::size_t count, const double* x, const double* z, float* out)
{
    const Octaves octaves = octavesOf(*noise);
    inBatches(count, [&](Batch batch) HWY_ATTR {
        batch.store(fractal(*noise, octaves, Points2{batch.load(x), batch.load(z)}), out);
    });
}

void sample3(const TerraneNoise* noise, std::size_t count, const double* x, const double* y, const double* z,
             float* out)
{
    const Octaves octaves = octavesOf(*noise);
    inBatches(count, [&](Batch batch) HWY_ATTR {
        batch.store(fractal(*noise, octaves, Points3{{batch.load(x), batch.load(z)}, batch.load(y)}), out);
    });
}

void warp2(const TerraneNoise* noise, float metres, std::size_t count, double* x, double* z)
{
    const std::array fields{octavesOf(*noise, 1), octavesOf(*noise, 2)};
    inBatches(count, [&](Batch batch) HWY_ATTR {
        const Points2 points{batch.load(x), batch.load(z)};
        batch.add(fractal(*noise, fields[0], points) * floats(metres), x);
        batch.add(fractal(*noise, fields[1], points) * floats(metres), z);
    });
}

void warp3(const TerraneNoise* noise, float metres, std::size_t count, double* x, double* y, double* z)
{
    const std::array fields{octavesOf(*noise, 1), octavesOf(*noise, 2), octavesOf(*noise, 3)};
    inBatches(count, [&](Batch batch) HWY_ATTR {
        const Points3 points{{batch.load(x), batch.load(z)}, batch.load(y)};
        batch.add(fractal(*noise, fields[0], points) * floats(metres), x);
        batch.add(fractal(*noise, fields[1], points) * floats(metres), y);
        batch.add(fractal(*noise, fields[2], points) * floats(metres), z);
    });
}

HWY_INLINE void accumulate(Sloped& sum, const Sloped& term, Floats amplitude, const Octave& octave)
{
    const Floats perMetre = amplitude * floats(static_cast<float>(octave.frequency));
    sum = {sum.value + term.value * amplitude, sum.slopeX + term.slopeX * perMetre,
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
            const Floats inverse = floats(1) / hn::Sqrt(squared + floats(gentleSlope * gentleSlope));
            const Sloped cut = furrows(words(octave.seed), points.axisX(octave), points.axisZ(octave),
                                       hn::Neg(ground.slopeZ) * inverse, ground.slopeX * inverse);
            const Floats strength = squared * inverse * inverse;
            accumulate(ground, cut, batch.load(depth) * floats(octave.weight / octaves[0].weight) * strength, octave);
            batch.store(ground.value, height);
            batch.store(ground.slopeX, slopeX);
            batch.store(ground.slopeZ, slopeZ);
        });
}

const TerraneNoiseAbility* tableForTarget()
{
    static constexpr TerraneNoiseAbility table{sizeof(table), sample2, sample3, warp2, warp3, slope2, erode2};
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
