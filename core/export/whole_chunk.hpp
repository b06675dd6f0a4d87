#pragma once

#include "export/anvil_parts.hpp"

namespace terrane {

/// One quarter of a slice, to be written as a finished chunk with all of its blocks, biomes and block entities.
class WholeChunk {
public:
    /// `quarter` has the dimension's height.
    WholeChunk(const Generator& generator, const Slice& slice, const Box& quarter);

    /// Returns the data version that its biomes need, or 0.
    int versionOfBiomes() const;
    std::string nbt(MinecraftConverter& converter, int dataVersion) const;

private:
    /// Returns whether a biome comes from the game's data that the generator has read, and so keeps its id.
    bool isFromPack(std::uint32_t biome) const;
    std::string_view idOf(std::uint32_t biome) const { return generator_.biomes()[biome].id; }

    const Generator& generator_;
    const Slice& slice_;
    Box quarter_;
    /// Holds a place of each biome that occurs, for warnings.
    std::map<std::uint32_t, glm::ivec3> biomePlaces_;
};

} // namespace terrane
