#pragma once

#include <array>
#include <string_view>

namespace terrane::testing {

/// One row of the first table in docs/performance.md.
struct Claim {
    std::string_view work, benchmark;
    /// It may be empty.
    std::string_view baseline{};
    /// A row shows times, unless it names what the benchmarks count in a second, or one of their counters.
    std::string_view items{}, counter{};
};

inline constexpr auto claims = std::to_array<Claim>({
    {"Meshing hills", "mesh/hills", "mesh/textbook_hills", "voxels"},
    {"Meshing caves", "mesh/caves", "mesh/textbook_caves", "voxels"},
    {"3D noise on a grid", "noise/perlin3d", "noise/glm_perlin3d", "points"},
    {"3D noise at any points", "noise/perlin3d_points", "noise/glm_perlin3d", "points"},
    {"Generating and lighting `terrain`", "generate/terrain", "luanti/v7", "voxels"},
    {"A sphere of radius 128: stored, lit and meshed", "edit/sphere", "luanti/v7", "voxels"},
    {"From a saved script to a whole horizon", "reload/mesas_first", "luanti/v7"},
    {"The same, to cells of 16 px", "reload/mesas", "luanti/v7"},
    {"The same from a C++ file, with compiling", "reload/cpp_source", "luanti/v7"},
    {"Baking 16 km with an empty cache", "bake/cold_16km", "bake/warm_16km"},
    {"The same with a full one", "bake/warm_16km", "bake/read_and_inflate"},
    {"Baking 32 km of `eroded`", "bake/eroded_32km", "bake/eroded_16km"},
    {"Baking 65 km of it", "bake/eroded_65km", "bake/eroded_16km"},
    {"Filling 1024×256×1024 with two blocks", "fill/blocks/2", "fill/blocks/1"},
    {"The same with 256", "fill/blocks/256", "fill/blocks/2"},
    {"`ground` on an 8192² heightmap that was read before", "ground/heightmap_8192", "ground/flat"},
    {"Its memory at 16384², in MiB", "ground/heightmap_16384", "ground/flat", {}, "peak_mib"},
    {"Most draw calls in a frame while the sun moves", "draw/moving_sun", {}, {}, "most"},
    {"Flying on Low at 1280×720", "draw/low", "draw/low_baseline", "frames"},
    {"Percentage of 16 workers' time in which they hold a lock", "far/locks", {}, {}, "percent"},
});

} // namespace terrane::testing
