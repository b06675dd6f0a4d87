#pragma once

#include "continents.hpp"

#include <algorithm>

namespace terrain {

/// The broad rise of the land, which the rivers run down and the hills and peaks stand on.
class Uplands {
public:
    /// The noises at one place. The first two are distances inland, as `Continents` has them.
    struct Sample {
        float inland, smoothInland, fault, uplift, plateau;
    };

    explicit Uplands(const terrane::sdk::Setup& setup)
        : continents(setup, Island(setup)),
          plateaus(setup.noise("plateaus", {.wavelength = 2700 * continents.scale, .octaves = 2, .gain = 0.4f})),
          seaLevel(std::clamp(setup.integer("sea_level"), setup.minY(), setup.maxY())),
          headroom(static_cast<float>(std::max(setup.maxY() - seaLevel, 1))),
          relief(minOf(continents.island.room() * static_cast<float>(setup.number("mountains")), 0.9f * headroom)),
          lowlands(minOf(headroom / 250, 1))
    {
    }

    /// Returns how much of a range stands here, from 0 to 1, out to the foot of its foothills.
    static constexpr float foothills(const Sample& at)
    {
        return Continents::risen(at.uplift, at.smoothInland) * ease(0.24f, 0, absOf(at.fault));
    }

    /// Returns the metres above the sea.
    constexpr float heightAt(const Sample& at) const
    {
        const float plains = 15 * ease(0, 0.3f, at.smoothInland) + 32 * ease(0, 0.2f, at.plateau);
        const float range = foothills(at);
        return (lowlands * plains * (1 - 0.75f * range) + 0.24f * relief * range) * ease(0.004f, 0.07f, at.inland);
    }

    Continents continents;
    terrane::sdk::Noise plateaus;
    int seaLevel;
    /// The first is the metres from the sea to the world's top, and the second to the high peaks.
    float headroom, relief;
    /// A low world shrinks its plains and hills to this part of their height.
    float lowlands;
};

} // namespace terrain
