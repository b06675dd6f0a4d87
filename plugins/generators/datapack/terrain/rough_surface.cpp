#include "datapack/terrain/rough_surface.hpp"

#include "datapack/noise/places.hpp"

namespace terrane::worldgen {

RoughSurface::Patch RoughSurface::sample(int patchX, int patchZ, Evaluator<double>& evaluator) const
{
    constexpr int batch = 4 * patchSide;
    const auto placeOf = [](int patch, int index) { return 16 * (patch * patchChunks + index / 3) + 4 * (index % 3); };
    Patch patch{};
    for (int first = 0; first < std::ssize(patch); first += batch) {
        Lanes<int> x{};
        Lanes<int> z{};
        for (int lane = 0; lane < batch; ++lane) {
            x[lane] = placeOf(patchX, lane % patchSide);
            z[lane] = placeOf(patchZ, (first + lane) / patchSide);
        }
        evaluator.setColumns(x, z, batch);
        std::ranges::transform(std::span(evaluator.values(node_)).first(batch), &patch[first], roughHeightOf);
    }
    return patch;
}

int RoughSurface::Reader::at(int x, int z)
{
    const int patchX = floorDivide(x >> 4, patchChunks);
    const int patchZ = floorDivide(z >> 4, patchChunks);
    const std::uint64_t key = keyOfPlace(patchX, patchZ);
    auto found = std::ranges::find(patches_, key, [](const auto& entry) { return entry.first; });
    if (found == patches_.end())
        found = patches_.emplace(
            found, key, surface_.patches_.get(key, [&] { return surface_.sample(patchX, patchZ, evaluator_); }));
    const auto indexOf = [](int place) { return 3 * (place >> 4 & (patchChunks - 1)) + (place >> 2 & 3); };
    return (*found->second)[indexOf(x) + patchSide * indexOf(z)];
}

} // namespace terrane::worldgen
