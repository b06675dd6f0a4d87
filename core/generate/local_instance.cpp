#include "generate/local_instance.hpp"

namespace terrane {

LocalInstance::LocalInstance(GeneratorType type, const Recipe& recipe)
    : type_(std::move(type)),
      height_(recipe.height),
      setup_(type_, recipe),
      instance_(table().create(&table(), setup_.table()), [destroy = table().destroy](void* instance) {
          if (destroy)
              destroy(instance);
      })
{
    const auto* files = ability<TerraneFingerprintAbility>(TERRANE_FINGERPRINT_ABILITY);
    setup_.closeDeclarations(ability<TerraneGuideAbility>(TERRANE_GUIDE_ABILITY),
                             files != nullptr && files->of_area != nullptr);
    if (const auto problem = setup_.problem())
        throw Exception(*problem);
}

Result<Tile> LocalInstance::tile(const TileRequest& request, const Guides& guides, const std::stop_token& stop) const
{
    return fill(request, guides, {[&] { return stop.stop_requested(); }, [] {}})
        .transform_error([&](const Error& error) { return failureOn(request.name(), error.message); });
}

Result<TerraneSpawn> LocalInstance::spawn() const
{
    return findSpawn().transform_error([](const Error& error) { return failureOn(spawnTask, error.message); });
}

Result<std::uint64_t> LocalInstance::fingerprint(const Area& area) const
{
    return ability<TerraneFingerprintAbility>(TERRANE_FINGERPRINT_ABILITY)
        ->of_area(instance_.get(), area.min.x, area.min.y, area.max.x, area.max.y);
}

Result<Tile> LocalInstance::fill(const TileRequest& request, const Guides& guides, const Canvas::Watch& watch) const
{
    const TerraneTileRequest asked{sizeof(asked), request.corner().x, request.corner().y, request.step,
                                   height_.min,   height_.max,        request.surfaceOnly};
    Canvas canvas(setup_, height_, request.area(), guides, watch);
    return attempt([&] { table().fill_tile(instance_.get(), &asked, canvas.table()); }).and_then([&] {
        return std::move(canvas).finish();
    });
}

Result<TerraneSpawn> LocalInstance::findSpawn() const
{
    TerraneSpawn wish{};
    if (const auto* spawn = ability<TerraneSpawnAbility>(TERRANE_SPAWN_ABILITY);
        spawn != nullptr && spawn->find != nullptr)
        spawn->find(instance_.get(), &wish);
    if (const auto problem = setup_.problem())
        return std::unexpected(Error{*problem});
    return wish;
}

} // namespace terrane
