#include "generate/generator.hpp"

#include "base/profiler.hpp"
#include "generate/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace terrane {

Generator::Generator(GeneratorType type, Recipe recipe)
    : type_(std::move(type)),
      recipe_(std::move(recipe)),
      setup_(type_, recipe_),
      instance_(type_.table().create(&type_.table(), setup_.table()))
{
    setup_.closeDeclarations();
}

Generator::~Generator()
{
    if (type_.table().destroy)
        type_.table().destroy(instance_);
}

Result<std::shared_ptr<const Generator>> Generator::create(const GeneratorType& type, const Recipe& recipe)
{
    return attempt([&] {
               std::shared_ptr<const Generator> generator(new Generator(type, recipe));
               if (const auto problem = generator->setup_.problem())
                   throw Abort(*problem);
               return generator;
           })
        .transform_error([&](const Error& error) {
            return Error{std::format("the generator {} cannot start: {}", type.plugin.id, error.message)};
        });
}

Result<std::shared_ptr<const Generator>> Generator::create(const GeneratorCatalogue& catalogue, const Recipe& recipe)
{
    return catalogue.forRecipe(recipe).and_then([&](const GeneratorType& type) { return create(type, recipe); });
}

std::shared_ptr<const Generator> Generator::standIn(const Recipe& recipe)
{
    GeneratorType type;
    type.plugin.table = std::make_shared<TerraneGenerator>(
        TerraneGenerator{sizeof(TerraneGenerator), 0, nullptr,
                         [](const TerraneGenerator*, const TerraneSetup*) -> void* { return nullptr; }, nullptr,
                         [](const void*, const TerraneTileRequest*, TerraneTile*) {}, nullptr});
    return orAbort(create(type, recipe));
}

Result<Tile> Generator::tile(const TileRequest& request, const std::stop_token& stop) const
{
    const ProfileScope scope(Zone::Generate);
    const int span = chunkSide * request.step;
    const TerraneTileRequest asked{sizeof(asked),      request.position.x * span, request.position.z * span,
                                   request.step,       recipe_.height.min,        recipe_.height.max,
                                   request.surfaceOnly};
    Canvas canvas(setup_, recipe_.height, stop);
    type_.table().fill_tile(instance_, &asked, canvas.table());
    return std::move(canvas).finish().transform_error([&](const Error& error) {
        return Error{std::format("the generator {} failed on the tile at {},{}: {}", recipe_.generator, asked.x,
                                 asked.z, error.message)};
    });
}

TerraneSpawn Generator::spawnPlace() const
{
    const TerraneGenerator& table = type_.table();
    const auto* ability =
        static_cast<const TerraneSpawnAbility*>(table.ability ? table.ability(&table, TERRANE_SPAWN_ABILITY) : nullptr);
    TerraneSpawn wish{};
    if (ability && ability->size >= sizeof(*ability) && ability->find)
        ability->find(instance_, &wish);

    return {std::clamp(wish.x, -worldReach, worldReach), std::clamp(wish.z, -worldReach, worldReach),
            std::isfinite(wish.yaw) ? wish.yaw : 0};
}

Result<Spawn> Generator::spawn() const
{
    const TerraneSpawn place = spawnPlace();
    glm::ivec3 voxel(place.x, 0, place.z);
    return tile({.position = columnOf(voxel), .surfaceOnly = true}).transform([&](const Tile& generated) {
        const Surface& surface = generated.surfaces[pillarAt(withinChunk(voxel.x), withinChunk(voxel.z))];
        constexpr int usualGround = 63;
        const int floor = std::max(surface.ground, surface.water).value_or(usualGround);
        voxel.y = std::clamp(floor + 1, recipe_.height.min, recipe_.height.max + 1);
        return Spawn{voxel, place.yaw};
    });
}

} // namespace terrane
