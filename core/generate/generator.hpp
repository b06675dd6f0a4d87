#pragma once

#include "generate/instance_setup.hpp"
#include "generate/tile.hpp"

#include <stop_token>

namespace terrane {

struct Spawn {
    /// The voxel that a user's feet are in.
    glm::ivec3 voxel;
    float yaw;
};

/// A generator plugin running one recipe. It keeps its library loaded. Any thread.
class Generator {
public:
    static Result<std::shared_ptr<const Generator>> create(const GeneratorType& type, const Recipe& recipe);
    static Result<std::shared_ptr<const Generator>> create(const GeneratorCatalogue& catalogue, const Recipe& recipe);
    /// Generates nothing, so that a world's edits can be shown without its generator.
    static std::shared_ptr<const Generator> standIn(const Recipe& recipe);

    Generator(const Generator&) = delete;
    Generator& operator=(const Generator&) = delete;
    ~Generator();

    const Recipe& recipe() const { return recipe_; }
    std::uint64_t libraryDigest() const { return type_.plugin.libraryDigest; }
    const BlockLooks& looks() const { return setup_.looks(); }
    std::span<const Biome> biomes() const { return setup_.biomes(); }

    /// After a stop, the tile may be incomplete.
    Result<Tile> tile(const TileRequest& request, const std::stop_token& stop = {}) const;
    Result<Spawn> spawn() const;
    /// The spawn without its height, which takes no tile.
    TerraneSpawn spawnPlace() const;

private:
    Generator(GeneratorType type, Recipe recipe);

    GeneratorType type_;
    Recipe recipe_;
    InstanceSetup setup_;
    void* instance_;
};

} // namespace terrane
