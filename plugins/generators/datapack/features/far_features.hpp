#pragma once

#include "datapack/features/frost.hpp"
#include "datapack/features/site_pool.hpp"
#include "datapack/terrain/far_tile.hpp"

#include <terrane/tile.hpp>

#include <shared_mutex>

namespace terrane::worldgen::features {

class GridStamper;

/// Gives the far view its trees, snow and ice. Any thread may use it.
class FarFeatures {
public:
    /// Cells of up to this many metres hold single trees, and wider ones a canopy.
    static constexpr int widestStepWithTrees = 4;

    FarFeatures(const BiomeFeatures& features, const Traits& traits, const Frost& frost, const SitePool& sites,
                const Levels& levels)
        : features_(features), traits_(traits), frost_(frost), sites_(sites), levels_(levels)
    {
    }

    void decorate(const FarColumns& columns, sdk::Tile& tile, std::span<const sdk::Block> hostNumbers) const;

private:
    struct Canopy {
        BlockId block = air;
        /// `cover` runs from 0 to 1.
        float height = 0, cover = 0;
    };

    /// Stands for all the columns that have the same trees on average.
    struct Habitat {
        BiomeId biome = 0;
        BlockId top = air, fluid = air;
        std::int16_t ground = 0, depth = 0;
        bool isPlanted = false;

        auto operator<=>(const Habitat&) const = default;
    };

    /// Places the features that have stamps, in the chunks in and around the stamper's grid.
    void placeStamps(const FarColumns& columns, GridStamper& stamper, int maxY) const;
    void drawStamps(const FarColumns& columns, sdk::Tile& tile, std::span<const sdk::Block> hostNumbers) const;
    void drawCanopy(const FarColumns& columns, sdk::Tile& tile, std::span<const sdk::Block> hostNumbers) const;
    /// Takes the column's highest block that is solid or a fluid.
    void drawFrost(sdk::Tile& tile, int index, BiomeId biome, int y, BlockId block,
                   std::span<const sdk::Block> hostNumbers) const;
    Habitat habitatOf(const FarColumn& column) const;
    Canopy canopyOf(const Habitat& habitat) const;
    Canopy growSample(const Habitat& habitat) const;

    const BiomeFeatures& features_;
    const Traits& traits_;
    const Frost& frost_;
    const SitePool& sites_;
    Levels levels_;
    mutable std::shared_mutex mutex_;
    mutable std::map<Habitat, Canopy> canopies_;
};

} // namespace terrane::worldgen::features
