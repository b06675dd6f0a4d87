#pragma once

#include "generate/generator_type.hpp"

namespace terrane {

struct Spawn {
    /// The voxel that a user's feet are in.
    glm::ivec3 voxel;
    float yaw;
};

/// One build of a generator plugin, running one recipe. Any thread.
class Generator {
public:
    static Result<std::shared_ptr<const Generator>> create(const GeneratorType& type, const Recipe& recipe);
    static Result<std::shared_ptr<const Generator>> create(const GeneratorCatalogue& catalogue, const Recipe& recipe);
    /// Generates nothing, so that a world's edits can be shown without its generator.
    static std::shared_ptr<const Generator> standIn(const Recipe& recipe);

    /// With the settings that this build runs with.
    const Recipe& recipe() const { return recipe_; }
    std::uint64_t buildDigest() const { return buildDigest_; }
    /// Of the sizes and times that the files in its settings had when it started.
    std::uint64_t inputsDigest() const { return inputsDigest_; }
    const BlockLooks& looks() const { return instance_->declarations().looks; }
    std::span<const Biome> biomes() const { return instance_->declarations().biomes; }

    /// After a stop, the tile may be incomplete or fail.
    Result<Tile> tile(const TileRequest& request, const std::stop_token& stop = {}) const;
    Result<Spawn> spawn() const;
    /// The spawn without its height, which takes no tile.
    Result<TerraneSpawn> spawnPlace() const;

private:
    Generator(const GeneratorType& type, Recipe recipe);
    Error named(const Error& error) const;

    Recipe recipe_;
    std::uint64_t buildDigest_, inputsDigest_;
    std::unique_ptr<const GeneratorInstance> instance_;
};

} // namespace terrane
