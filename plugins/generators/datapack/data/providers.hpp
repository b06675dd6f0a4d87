// Providers are the random numbers that packs describe. Each draws from its generator as the game does.
#pragma once

#include "datapack/data/json.hpp"
#include "datapack/noise/random.hpp"

#include <functional>

namespace terrane::worldgen {

/// The layers that a pack's heights are measured in.
struct Levels {
    int minY = 0, height = 0, seaLevel = 0;

    int maxY() const { return minY + height - 1; }
    /// Reads an anchor such as {"above_bottom": 8}.
    int anchor(const Json& json) const;
};

template <class Number>
struct Provider {
    std::function<Number(Random&)> draw;
    /// No draw lies outside these.
    Number min{}, max{};

    Number operator()(Random& random) const { return draw(random); }
};

using IntProvider = Provider<int>;
using FloatProvider = Provider<float>;

/// Each fails if a draw could lie outside the inclusive limits.
IntProvider readIntProvider(const Json& json, int low = -(1 << 20), int high = 1 << 20);
FloatProvider readFloatProvider(const Json& json, float low = -1e6f, float high = 1e6f);
IntProvider readHeightProvider(const Json& json, const Levels& levels);

/// Chooses among things by their weights, which a pack lists as {"data": …, "weight": …}.
class Weights {
public:
    explicit Weights(const Json& list);

    std::size_t pick(Random& random) const;

private:
    std::vector<int> sums_;
};

} // namespace terrane::worldgen
