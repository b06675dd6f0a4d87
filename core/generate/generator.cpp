#include "generate/generator.hpp"

#include "base/profiler.hpp"

#include <algorithm>
#include <cmath>

namespace terrane {
namespace {

std::uint64_t digestOfInputs(const GeneratorType& type, const Recipe& recipe)
{
    std::string text;
    for (const SettingSpec& spec : type.settings)
        if (std::error_code missing; spec.type == SettingType::File) {
            const std::filesystem::path file = toText(recipe.settings.at(spec.key));
            text += std::format("{} {} ", std::filesystem::file_size(file, missing),
                                std::filesystem::last_write_time(file, missing).time_since_epoch().count());
        }
    return digestOf(text);
}

} // namespace

Generator::Generator(const GeneratorType& type, Recipe recipe)
    : recipe_(type.fit(std::move(recipe))),
      buildDigest_(type.plugin.digest),
      inputsDigest_(digestOfInputs(type, recipe_)),
      instance_(type.start(type, recipe_))
{
}

Result<std::shared_ptr<const Generator>> Generator::create(const GeneratorType& type, const Recipe& recipe)
{
    return attempt([&] { return std::shared_ptr<const Generator>(new Generator(type, recipe)); })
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
    Plugin plugin;
    plugin.table = std::make_shared<TerraneGenerator>(
        TerraneGenerator{sizeof(TerraneGenerator), 0, nullptr,
                         [](const TerraneGenerator*, const TerraneSetup*) -> void* { return nullptr; }, nullptr,
                         [](const void*, const TerraneTileRequest*, TerraneTile*) {}, nullptr});
    return orAbort(create(orAbort(GeneratorType::read(plugin)), recipe));
}

Error Generator::named(const Error& error) const
{
    return {std::format("the generator {} {}", recipe_.generator, error.message)};
}

Result<Tile> Generator::tile(const TileRequest& request, const std::stop_token& stop) const
{
    const ProfileScope scope(Zone::Generate);
    return instance_->tile(request, stop).transform_error([this](const Error& error) { return named(error); });
}

Result<TerraneSpawn> Generator::spawnPlace() const
{
    const Result<TerraneSpawn> wish = instance_->spawn();
    if (!wish)
        return std::unexpected(named(wish.error()));
    return TerraneSpawn{std::clamp(wish->x, -worldReach, worldReach), std::clamp(wish->z, -worldReach, worldReach),
                        std::isfinite(wish->yaw) ? wish->yaw : 0};
}

Result<Spawn> Generator::spawn() const
{
    return attempt([&] {
        const TerraneSpawn place = orAbort(spawnPlace());
        glm::ivec3 voxel(place.x, 0, place.z);
        const Surface surface = orAbort(tile({.position = columnOf(voxel), .surfaceOnly = true}))
                                    .surfaces[pillarAt(withinChunk(voxel.x), withinChunk(voxel.z))];
        constexpr int usualGround = 63;
        const int floor = std::max(surface.ground, surface.water).value_or(usualGround);
        voxel.y = std::clamp(floor + 1, recipe_.height.min, recipe_.height.max + 1);
        return Spawn{voxel, place.yaw};
    });
}

} // namespace terrane
