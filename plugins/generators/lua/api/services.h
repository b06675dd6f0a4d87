/* What interpreter.cpp gives to the Lua API. The FFI reads this header too, so it must stay plain C. */
#ifndef TERRANE_LUA_SERVICES_H
#define TERRANE_LUA_SERVICES_H

#include <terrane/generator.h>
#include <terrane/noise.h>

struct LuaServices {
    const TerraneNoiseAbility* noise;
    uint64_t (*seed)(const TerraneSetup* setup, const char* purpose);
    double (*random)(uint64_t seed, int32_t x, int32_t z, int32_t index);
};

#endif
