#pragma once

#include <terrane/generator.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace terrane::worldgen {

struct LandOptions {
    std::filesystem::path game;
    /// Later packs cover earlier ones.
    std::vector<std::filesystem::path> packs;
    /// This is "overworld", "nether", "end" or an id.
    std::string dimension;
    std::int64_t seed = 0;
    bool features = true;
    /// A save describes its dimension as a pack would, with "type" and "generator". A pack's own file comes first.
    std::string dimensionJson{};
    /// Whether the generator has a `guideReach` of at least `Land::guideReach`, and leaves following guides to the
    /// land.
    bool followsGuides = true;
    /// Returns a biome's number, given its id and tint. If it is empty, the land declares its biomes itself.
    std::function<std::uint32_t(const std::string& id, std::uint32_t tint)> numberBiome{};
};

/// Minecraft's own land, for a generator to fill its tiles with. It watches the game and the packs, and declares its
/// data, fields, height and tolerance. Any thread may use it.
class Land {
public:
    /// Features come from the neighbouring tiles, whose biomes reach one cell further.
    static constexpr int guideReach = 36;
    /// Says whether to fill the chunk at a place, which is in chunks.
    using ChunkFilter = std::function<bool(int chunkX, int chunkZ)>;

    Land(const sdk::Setup& setup, const LandOptions& options);
    ~Land();

    void fill(sdk::Tile& tile, const ChunkFilter& isWanted = {}) const;
    sdk::Spawn spawn() const;

private:
    class Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace terrane::worldgen
