-- The files of this folder are joined into one trusted chunk, in the order that CMakeLists.txt gives. It calls the C ABI
-- through the FFI, which the JIT compiles to direct calls. Scripts get only closures and plain tables, and nothing to
-- reach the FFI with.

local ffi = require "ffi"
local newTable = require "table.new"
local host = ... -- noise, seed and random, from interpreter.cpp

-- As in the SDK's headers. Tables there only grow at their ends.
ffi.cdef [[
typedef struct { uint32_t size, colour; uint8_t form, pattern, emission, flags; } Look;
typedef struct Setup {
    uint32_t size; int32_t min_y, max_y; int64_t seed; void* host_data;
    double (*number)(void*, const char*);
    const char* (*text)(void*, const char*);
    uint32_t (*block)(void*, const char*);
    void (*declare_look)(void*, const char*, const Look*);
    uint32_t (*declare_biome)(void*, const char*, uint32_t);
} Setup;
typedef struct { uint32_t size; int32_t x, z, step, min_y, max_y; bool surface_only; } Request;
typedef struct { int32_t ground, water; uint32_t biome, tint, canopy_block; uint16_t canopy_height, canopy_cover; } Column;
typedef struct { float keep, lift, trees; uint32_t biome, surface; } Guide;
typedef struct {
    uint32_t size; void* host_data; Column* columns;
    void (*fill)(void*, int32_t, int32_t, int32_t, int32_t, uint32_t);
    void (*replace)(void*, int32_t, int32_t, int32_t, int32_t, uint32_t, uint32_t);
    void (*fill_layers)(void*, int32_t, int32_t, uint32_t);
    void* write;
    bool (*holds)(void*, int32_t, int32_t, int32_t, uint32_t);
    bool (*cancelled)(void*);
    void* fail;
    void (*progress)(void*);
    bool (*guides)(void*, size_t, double*, double*, Guide*);
} Tile;
typedef struct { uint32_t kind, fractal, seed, octaves; double wavelength; float lacunarity, gain; } Noise;
typedef struct {
    uint32_t size;
    void (*sample2)(const Noise*, size_t, double*, double*, float*);
    void (*sample3)(const Noise*, size_t, double*, double*, double*, float*);
    void (*warp2)(const Noise*, float, size_t, double*, double*);
    void* warp3;
    void (*slope2)(const Noise*, size_t, double*, double*, float*, float*, float*);
    void (*erode2)(const Noise*, size_t, double*, double*, float*, float*, float*, float*);
    void (*levels3)(const Noise*, size_t, double*, double*, size_t, double*, float*);
} NoiseAbility;
typedef struct {
    const NoiseAbility* noise;
    uint64_t (*seed)(const Setup*, const char*);
    double (*random)(uint64_t, int32_t, int32_t, int32_t);
} Host;
]]
host = ffi.cast("const Host*", host)

local floor, ceil, min, max, band, rshift = math.floor, math.ceil, math.min, math.max, bit.band, bit.rshift
-- Scripts have their own string table, and strings' methods lead there. So this chunk calls no method of a string.
local concat, format, find, gsub, byte, lower = table.concat, string.format, string.find, string.gsub, string.byte, string.lower
local side, area = 32, 1024
