#include "datapack/surface/column_noises.hpp"

namespace terrane::worldgen {

void ColumnNoises::moveTo(int x, int z, int step)
{
    x_ = x;
    z_ = z;
    step_ = step;
    std::ranges::fill(known_, 0);
}

void ColumnNoises::sample(std::size_t noise, int patch)
{
    Points points;
    points.count = laneCount;
    for (int lane = 0; lane < laneCount; ++lane) {
        points.x[lane] = (x_ + (patch % 4 * 8 + lane % 8) * step_) * noises_[noise].scale;
        const int z = z_ + (patch / 4 * 8 + lane / 8) * step_;
        points.z[lane] = z * noises_[noise].scale;
    }
    Lanes<double>& values = values_[noise * patchCount + patch];
    if (step_ == 1) {
        noises_[noise].noise->sample(points, values);
    } else {
        Lanes<float> rough;
        noises_[noise].noise->sample(points, rough);
        std::ranges::copy(rough, values.begin());
    }
    known_[noise] |= 1U << patch;
}

} // namespace terrane::worldgen
