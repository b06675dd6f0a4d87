#include "support/terrain.hpp"

#include "edit/fill.hpp"
#include "voxel/chunk_builder.hpp"

namespace terrane::testing {

Block block(std::string_view state)
{
    return valueOrThrow(Block::parse(state));
}

Result<Change> fillBox(World& world, const Box& box, Block block, std::string_view layerName)
{
    const Recipe& recipe = world.state().recipe;
    return recipe.height.requireInside(box).and_then([&] {
        return applyEdit({world, *Generator::placeholder(recipe), {}},
                         fillShape(block.isAir() ? "Clear Box" : "Fill Box", Shape::box(box), Mix(block)), layerName);
    });
}

HostPaths pathsTrusting(const std::filesystem::path& folder)
{
    HostPaths paths = hostPaths();
    paths.shippedPlugins = folder;
    return paths;
}

const PluginHost& shippedPlugins()
{
    static const PluginHost host(std::array{shippedFolder()}, hostPaths());
    return host;
}

std::vector<GeneratorType> generatorsWithoutGame()
{
    std::vector types(std::from_range, shippedGenerators().all());
    std::erase_if(types, [](const GeneratorType& type) { return type.gameSetupOf({}).has_value(); });
    return types;
}

Recipe recipeOf(const std::string& generator, std::int64_t seed, std::vector<std::string> settings, HeightRange height,
                const GeneratorCatalogue& catalogue)
{
    return valueOrThrow(revise({.generator = {}, .seed = seed, .settings = {}, .height = height},
                               {generator, {}, std::move(settings)}, catalogue));
}

std::shared_ptr<const Generator> start(const Recipe& recipe, const GeneratorCatalogue& catalogue)
{
    return valueOrThrow(Generator::create(catalogue, recipe));
}

Chunk chunkFrom(ChunkPos at, const BlockFunction& blockAt)
{
    ChunkBuilder builder;
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        for (int y = 0; y < chunkSide; ++y)
            builder.fill(pillar, 1U << y,
                         blockAt(at * chunkSide + glm::ivec3(pillar % chunkSide, y, pillar / chunkSide)));
    return std::move(builder).finish();
}

std::shared_ptr<const Column> columnFrom(ColumnPos at, int firstChunk, int chunkCount, const BlockFunction& blockAt,
                                         const BlockLooks& looks, const std::function<Colour(int, int)>& tint)
{
    std::vector<std::shared_ptr<const Section>> sections;
    for (int y = firstChunk; y < firstChunk + chunkCount; ++y)
        sections.push_back(std::make_shared<Section>(chunkFrom({at.x, y, at.z}, blockAt), looks));
    Tints tints;
    for (int pillar = 0; pillar < chunkArea; ++pillar)
        tints[pillar] =
            tint ? tint(at.x * chunkSide + pillar % chunkSide, at.z * chunkSide + pillar / chunkSide) : defaultTint;
    return std::make_shared<Column>(firstChunk, std::move(sections), tints);
}

} // namespace terrane::testing
