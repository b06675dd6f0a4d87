#pragma once

// Provides real generators and hand-made columns, for tests and benchmarks.

#include "edit/recipes.hpp"
#include "host/plugin_host.hpp"
#include "hosting/host_paths.hpp"
#include "system/files.hpp"
#include "world/compose.hpp"

namespace terrane::testing {

Block block(std::string_view state);

/// Returns the paths of the build folder, and of the tests' private home.
inline HostPaths hostPaths()
{
    return defaultHostPaths();
}
inline std::filesystem::path shippedFolder()
{
    return hostPaths().shippedPlugins;
}
/// Returns paths under which the libraries in `folder` count as the shipped ones.
HostPaths pathsTrusting(const std::filesystem::path& folder);

const PluginHost& shippedPlugins();
inline const GeneratorCatalogue& shippedGenerators()
{
    return shippedPlugins().generators();
}
/// Returns the shipped generators that start without a copy of Minecraft.
std::vector<GeneratorType> generatorsWithoutGame();
Recipe recipeOf(const std::string& generator, std::int64_t seed = 1, std::vector<std::string> settings = {},
                HeightRange height = {}, const GeneratorCatalogue& catalogue = shippedGenerators());
std::shared_ptr<const Generator> start(const Recipe& recipe, const GeneratorCatalogue& catalogue = shippedGenerators());

/// Fills a box without running the generator. Fails if the box reaches outside the world.
Result<Change> fillBox(World& world, const Box& box, Block block, std::string_view layerName = {});

/// Gives the block at a place in the world.
using BlockFunction = std::function<Block(glm::ivec3)>;

Chunk chunkFrom(ChunkPos at, const BlockFunction& blockAt);
std::shared_ptr<const Column> columnFrom(ColumnPos at, int firstChunk, int chunkCount, const BlockFunction& blockAt,
                                         const BlockLooks& looks = {},
                                         const std::function<Colour(int x, int z)>& tint = {});

} // namespace terrane::testing
