#pragma once

#include "datapack/features/reading/reader.hpp"

namespace terrane::worldgen::features {

/// The features of a dimension's biomes, in the order in which a chunk gets them.
class BiomeFeatures {
public:
    /// The game has 11 steps, but takes more.
    static constexpr int maxSteps = 64;

    struct Entry {
        std::string name;
        const PlacedFeature* placed;
        int step;
        /// Seeds it together with a chunk's place. It comes from its name, so other features do not move it.
        std::uint64_t salt;
        /// Has a flag for each biome.
        std::vector<std::uint8_t> biomes;
    };

    struct OfBiome {
        /// These are places in `entries`, in order: of all its features, and of those with stamps.
        std::vector<int> all, stamped;
        /// The Plant brush adds more of this.
        const Feature* tree = nullptr;
        bool freezes = false, hasSnowfall = false;
        /// Whether its trees may depend on the height.
        bool hasTreeLine = false;
    };

    BiomeFeatures(GameData& data, Blocks& blocks, const Biomes& biomes, const Levels& levels, std::uint64_t seed);

    std::span<const Entry> entries() const { return entries_; }
    const OfBiome& of(BiomeId biome) const { return biomes_[biome]; }

    /// Places the trees that the Plant brush asks for, where the biome's own have left room.
    void plantTrees(Site& site, const Ground& ground) const;

private:
    /// Takes the places in `entries_` of each biome's features, as it lists them.
    void sortEntries(const std::vector<std::vector<int>>& listed, GameData& data);
    void describeBiomes(const Biomes& biomes);

    FeatureStore store_;
    std::vector<Entry> entries_;
    std::vector<OfBiome> biomes_;
    const Feature* oak_ = nullptr;
};

} // namespace terrane::worldgen::features
