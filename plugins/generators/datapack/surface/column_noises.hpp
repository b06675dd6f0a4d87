#pragma once

#include "datapack/noise/normal_noise.hpp"

namespace terrane::worldgen {

/// A noise at y = 0, with x and z scaled.
struct FlatNoise {
    const NormalNoise* noise;
    double scale = 1;

    bool operator==(const FlatNoise&) const = default;
};

/// Gives flat noises at a tile's columns. Most are rarely needed, so each is sampled for 8 × 8 columns at its first
/// use.
class ColumnNoises {
public:
    explicit ColumnNoises(std::span<const FlatNoise> noises)
        : noises_(noises), known_(noises.size()), values_(noises.size() * patchCount)
    {
    }

    /// Past step 1 the values are the far view's.
    void moveTo(int x, int z, int step);

    /// `noise` is a place in the list.
    double at(std::size_t noise, int i, int j)
    {
        const int patch = i / 8 + 4 * (j / 8);
        if ((known_[noise] >> patch & 1) == 0)
            sample(noise, patch);
        return values_[noise * patchCount + patch][i % 8 + 8 * (j % 8)];
    }

private:
    static constexpr std::size_t patchCount = 16;

    void sample(std::size_t noise, int patch);

    std::span<const FlatNoise> noises_;
    int x_ = 0, z_ = 0, step_ = 1;
    std::vector<unsigned> known_;
    std::vector<Lanes<double>> values_;
};

} // namespace terrane::worldgen
