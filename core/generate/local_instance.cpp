#include "generate/local_instance.hpp"

#include "base/profiler.hpp"

namespace terrane {

LocalInstance::LocalInstance(GeneratorType type, const Recipe& recipe)
    : type_(std::move(type)),
      height_(recipe.height),
      setup_(type_, recipe, type_.startControl()),
      instance_(table_.create(self(), setup_.table()), [destroy = table_.destroy](void* instance) {
          if (destroy)
              destroy(instance);
      })
{
    setup_.closeDeclarations(ability<TerraneGuideAbility>(TERRANE_GUIDE_ABILITY),
                             ability<TerraneFingerprintAbility>(TERRANE_FINGERPRINT_ABILITY).of_area != nullptr);
    if (const auto problem = setup_.problem())
        throw Exception(*problem);
}

Result<Tile> LocalInstance::tile(const TileRequest& request, const Guides& guides, const std::stop_token& stop) const
{
    return fill(request, guides, {[&] { return stop.stop_requested(); }, [] {}})
        .transform_error([&](const Error& error) { return failureOn(request.name(), error); });
}

Result<TerraneSpawn> LocalInstance::spawn() const
{
    return findSpawn().transform_error([](const Error& error) { return failureOn(spawnTask, error); });
}

Result<std::uint64_t> LocalInstance::fingerprint(const Area& area) const
{
    precondition(declarations().hasFingerprints);
    return ability<TerraneFingerprintAbility>(TERRANE_FINGERPRINT_ABILITY)
        .of_area(instance_.get(), area.min.x, area.min.y, area.max.x, area.max.y);
}

Result<Tile> LocalInstance::fill(const TileRequest& request, const Guides& guides, const Canvas::Monitor& monitor) const
{
    const TerraneTileRequest asked{sizeof(asked), request.corner().x, request.corner().y, request.step,
                                   height_.min,   height_.max,        request.surfaceOnly};
    Canvas canvas(setup_, height_, request, guides, monitor);
    const Clock::time_point start = request.isProfiled ? Clock::now() : Clock::time_point();
    try {
        table_.fill_tile(instance_.get(), &asked, canvas.table());
    } catch (const std::bad_alloc&) {
        return std::unexpected(currentError());
    } catch (const std::exception& exception) { // Even a logic error is the plugin's fault, and no bug of ours.
        return failure(ErrorCode::PluginFailed, "{}", exception.what());
    }
    const Clock::time_point end = request.isProfiled ? Clock::now() : start;
    Result<Tile> tile = std::move(canvas).finish();
    if (tile && request.isProfiled)
        tile->times.emplace_back("", std::chrono::duration<double>(end - start).count());
    return tile;
}

Result<TerraneSpawn> LocalInstance::findSpawn() const
{
    TerraneSpawn place{};
    if (const auto find = ability<TerraneSpawnAbility>(TERRANE_SPAWN_ABILITY).find)
        find(instance_.get(), &place);
    if (const auto problem = setup_.problem())
        return std::unexpected(*problem);
    return place;
}

} // namespace terrane
