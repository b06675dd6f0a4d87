/* What services.cpp gives to the Lua API. The FFI reads this header too, so it must stay plain C. */
#ifndef TERRANE_LUA_SERVICES_H
#define TERRANE_LUA_SERVICES_H

#include <terrane/generator.h>
#include <terrane/noise.h>

/* Owns what the calls below make. A spline or a climate lives as long as the store, and a density or a mask until
 * the call into the script ends. */
typedef struct LuaStore LuaStore;
typedef struct LuaSpline LuaSpline;
typedef struct LuaClimate LuaClimate;
typedef struct LuaDensity LuaDensity;
typedef struct LuaMask LuaMask;

typedef struct LuaPoints {
    size_t count;
    const double *x, *y, *z;
    float* values;
} LuaPoints;

/* Each call stands for one of the C++ SDK's. One that takes the store may fail, by returning NULL or false. */
struct LuaServices {
    const TerraneNoiseAbility* noise;
    const char* (*problem)(const LuaStore* store);
    uint64_t (*seed)(const TerraneSetup* setup, const char* purpose);
    double (*random)(uint64_t seed, int32_t x, int32_t z, int32_t index);
    void (*random_list)(uint64_t seed, size_t count, const double* x, const double* z, const double* index, float* out);
    void (*sample_image)(const TerraneImage* image, size_t count, const double* x, const double* y, float* out);

    /* A slope that is NaN is not given. */
    LuaSpline* (*make_spline)(LuaStore* store, size_t count, const double* x, const double* y, const double* slopes,
                              bool straight);
    double (*spline_at)(const LuaSpline* spline, double x);
    void (*apply_spline)(const LuaSpline* spline, size_t count, double* values);

    /* `ends` has a low and a high end for each measure of the first biome, and then of the next. */
    LuaClimate* (*make_climate)(LuaStore* store, size_t biomes, size_t measures, const float* ends);
    /* `values` has `count` of the first measure, and then of the next. `out` gets places in the list of biomes. */
    bool (*choose)(LuaStore* store, const LuaClimate* climate, size_t measures, size_t count, const float* values,
                   uint32_t* out);

    LuaDensity* (*make_density)(LuaStore* store, size_t count, const double* x, const double* z, const double* low,
                                const double* high, int32_t cell_width, int32_t cell_height);
    void (*points)(LuaDensity* density, LuaPoints* out);
    void (*add_values)(LuaDensity* density, const float* values, float weight);
    void (*map_density)(LuaDensity* density, const LuaSpline* spline);
    bool (*sample_density)(LuaStore* store, const LuaDensity* density, size_t count, const double* y, float* out);
    LuaMask* (*above)(LuaStore* store, const LuaDensity* density, double threshold);
    LuaMask* (*ground)(LuaStore* store, const LuaDensity* density);

    LuaMask* (*skin)(LuaStore* store, const LuaMask* mask, int32_t depth);
    void (*tops)(const LuaMask* mask, int32_t* out);
    /* Returns a low and a high end for each run. */
    const int32_t* (*runs)(const LuaMask* mask, size_t place, size_t* count);
    /* `count` is 1, or one for each column. */
    bool (*fill_mask)(LuaStore* store, const TerraneTileRequest* request, TerraneTile* tile, const LuaMask* mask,
                      size_t count, const TerraneBlock* blocks, TerraneBlock from);
};

#endif
