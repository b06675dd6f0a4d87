/* Vectorised noise, supplied by the host. A result depends only on the description and the point: not on the CPU, nor
 * on the other points of the call. Within a revision it never changes. [any thread, concurrently] */
#ifndef TERRANE_NOISE_H
#define TERRANE_NOISE_H

#include <stddef.h>
#include <stdint.h>

#define TERRANE_NOISE_ABILITY "noise/1"

enum {
    TERRANE_NOISE_GRADIENT,      /* smooth, within -1..1, and mostly within -0.6..0.6 */
    TERRANE_NOISE_CELL_DISTANCE, /* to the nearest of scattered points, in wavelengths, within 0..1 */
    TERRANE_NOISE_CELL_EDGE,     /* how much further the second nearest is, within 0..1 */
    TERRANE_NOISE_CELL_VALUE     /* one value within -1..1 around each point */
};

enum {
    TERRANE_FRACTAL_SUM,   /* the weighted mean of the octaves */
    TERRANE_FRACTAL_RIDGED /* sharp crests where each octave crosses zero, within -1..1 */
};

enum { TERRANE_NOISE_MAX_OCTAVES = 24 };

/* The finest octave keeps its quality for 2,000 million wavelengths from the origin. */
typedef struct TerraneNoise {
    uint32_t kind;
    uint32_t fractal;
    uint32_t seed;
    uint32_t octaves;  /* clamped to 1..TERRANE_NOISE_MAX_OCTAVES */
    double wavelength; /* of the first octave, in metres */
    float lacunarity;  /* each octave's frequency over that of the last, usually 2 */
    float gain;        /* each octave's weight over that of the last, usually 0.5 */
} TerraneNoise;

/* Every array holds `count` values, and needs no alignment. */
typedef struct TerraneNoiseAbility {
    uint32_t size;
    void (*sample2)(const TerraneNoise* noise, size_t count, const double* x, const double* z, float* out);
    void (*sample3)(const TerraneNoise* noise, size_t count, const double* x, const double* y, const double* z,
                    float* out);
    /* Domain warp: moves each point, in place, by `metres` times the noise along each axis. */
    void (*warp2)(const TerraneNoise* noise, float metres, size_t count, double* x, double* z);
    void (*warp3)(const TerraneNoise* noise, float metres, size_t count, double* x, double* y, double* z);
    /* Summed gradient noise as from sample2, with its change per metre. Ignores `kind` and `fractal`. */
    void (*slope2)(const TerraneNoise* noise, size_t count, const double* x, const double* z, float* out,
                   float* slope_x, float* slope_z);
    /* Cuts gullies that run down the slope, `depth` metres deep in the first octave, and adds their own slope to it, so
     * that finer gullies branch off coarser ones. They fade out on level ground. Ignores `kind` and `fractal`. */
    void (*erode2)(const TerraneNoise* noise, size_t count, const double* x, const double* z, const float* depth,
                   float* height, float* slope_x, float* slope_z);
    /* As sample3, but faster, for each place at each of `levels` heights: out[place + count * level]. */
    void (*levels3)(const TerraneNoise* noise, size_t count, const double* x, const double* z, size_t levels,
                    const double* y, float* out);
} TerraneNoiseAbility;

#endif
