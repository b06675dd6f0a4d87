#pragma once

#include "datapack/data/game_data.hpp"
#include "datapack/noise/simplex.hpp"

namespace terrane::worldgen {

/// Numbers a biome in its `Biomes`.
using BiomeId = std::uint16_t;

struct Biome {
    std::string id;
    /// This is valid only while the data is read.
    Json json;
    float temperature = 0;
    /// Whether patches of it are warmer, as in frozen oceans.
    bool hasThaws = false;
    /// This is the colour of its grass, as 0xRRGGBB.
    std::uint32_t tint = 0;
};

/// The biomes that a dimension can have. They are all added while the data is read.
class Biomes {
public:
    static constexpr std::size_t maxCount = 2000;

    Biomes(GameData& data, int seaLevel);

    /// Reads a biome's id. The second form is for one that the game always has.
    BiomeId add(const Json& reference);
    BiomeId add(const std::string& id);
    std::optional<BiomeId> find(std::string_view id) const;

    std::span<const Biome> all() const { return biomes_; }
    const Biome& operator[](BiomeId biome) const { return biomes_[biome]; }

    float temperatureAt(BiomeId biome, int x, int y, int z) const;
    /// Returns whether snow falls and water freezes.
    bool isCold(BiomeId biome, int x, int y, int z) const { return temperatureAt(biome, x, y, z) < 0.15f; }
    /// This noise varies the number of some plants, too.
    const SimplexNoise& patchNoise() const { return patches_; }

private:
    BiomeId add(const std::string& id, const Json& json);

    GameData& data_;
    int seaLevel_;
    std::vector<Biome> biomes_;
    std::map<std::string, BiomeId, std::less<>> numbers_;
    SimplexNoise snowLine_{Random::legacy(1234)}, patches_{Random::legacy(2345)}, thaws_{Random::legacy(3456), 3};
};

} // namespace terrane::worldgen
