#include "runtime/snapshot_source.hpp"

#include "edit/provenance.hpp"
#include "stream/landscape_change.hpp"
#include "system/files.hpp"

namespace terrane {
namespace {

std::vector<LayerId> visibleVoxelLayers(const Layers& layers)
{
    return {std::from_range, layers | std::views::filter([](const Layer& layer) {
                                 return layer.visible && layer.storesChunks();
                             }) | std::views::transform(&Layer::id)};
}

/// Returns the columns whose stored chunks now stack differently, because a layer has moved, appeared or gone.
std::vector<ColumnPos> restackedColumns(const Snapshot& before, const Snapshot& after)
{
    if (visibleVoxelLayers(before.state.layers) == visibleVoxelLayers(after.state.layers))
        return {};
    const auto editsOf = [](const Snapshot& snapshot) {
        const Box world = HeightRange().bounds();
        return valueOrThrow(snapshot.reader->listEdits(columnOf(world.min), columnOf(world.max), *snapshot.generator));
    };
    std::vector<std::pair<ColumnPos, std::vector<ChunkEdit>>> differences;
    std::ranges::set_symmetric_difference(editsOf(before), editsOf(after), std::back_inserter(differences));
    return {std::from_range, differences | std::views::keys};
}

/// Joins the columns that follow each other along z.
std::vector<Area> areasOf(const std::set<ColumnPos>& columns)
{
    std::vector<Area> areas;
    for (const ColumnPos column : columns)
        if (const Area area = Area::ofColumn(column);
            !areas.empty() && areas.back().min.x == area.min.x && areas.back().max.y + 1 == area.min.y)
            areas.back().max = area.max;
        else
            areas.push_back(area);
    return areas;
}

std::vector<Area> changedAreas(const Snapshot& before, const Snapshot& after, std::span<const ColumnPos> edited)
{
    std::set columns(std::from_range, edited);
    columns.insert_range(restackedColumns(before, after));
    std::vector<Area> areas = areasOf(columns);
    const Landscape& old = before.generator->landscape();
    const Landscape& current = after.generator->landscape();
    if (const std::optional<Area> difference = current.differenceFrom(old))
        areas.append_range(LandscapeChange(*before.generator, *after.generator, *difference).areas());
    // A piece can be anchored anew without a change to its chunks or to the land.
    for (const auto& [one, other] : {std::pair(&old, &current), {&current, &old}})
        for (const Piece& piece : one->pieces()->all())
            if (const Piece* same = other->pieces()->find(piece.id); same == nullptr || *same != piece)
                areas.push_back(Area::footprintOf(piece.box));
    return areas;
}

} // namespace

Plugins SnapshotSource::pluginsWith(std::string_view name) const
{
    PluginHost host(pluginFolders, paths, isolation, PluginHost::Loading::Minimal);
    host.load(name);
    return host.plugins();
}

std::shared_ptr<const Generator> SnapshotSource::start(const WorldState& state,
                                                       const std::filesystem::path& folder) const
{
    const Recipe& recipe = state.recipe;
    const Plugins plugins = pluginsWith(std::format("{}@{}", recipe.generator, recipe.version));
    return startForReading(valueOrThrow(plugins.generators.forRecipe(recipe)), state, folder, warn);
}

std::shared_ptr<const Snapshot> SnapshotSource::ofFolder(const std::filesystem::path& folder) const
{
    const auto reader = valueOrThrow(WorldReader::open(fullPath(folder), WorldReader::View::Snapshot));
    const WorldState state = valueOrThrow(reader->state());
    const auto generator = withCurrentLandscape(*start(state, reader->folder()), *reader);
    if (const std::optional<ProvenanceChange> change = changeOfProvenance(*reader, *generator))
        warn(change->message);
    return std::make_shared<const Snapshot>(generator, reader, state, cacheBytes);
}

std::shared_ptr<const Snapshot> SnapshotSource::ofRecipe(const RecipeRequest& request, HeightRange height) const
{
    const Plugins plugins = pluginsWith(request.generator.value_or(""));
    WorldState state;
    state.recipe.height = height;
    state.recipe = valueOrThrow(revise(state.recipe, request, plugins.generators));
    const auto generator = valueOrThrow(Generator::create(plugins.generators, state.recipe));
    generator->sendWarningsTo(warn);
    return std::make_shared<const Snapshot>(generator, nullptr, state, cacheBytes);
}

SnapshotSource::Advance SnapshotSource::advance(const Snapshot& before, bool restarts) const
{
    std::vector<ColumnPos> edited;
    const auto reader = valueOrThrow(before.reader->advance(edited));
    const WorldState state = valueOrThrow(reader->state());
    restarts = restarts || state.recipe != before.state.recipe;
    const auto running = restarts ? start(state, reader->folder()) : before.generator;
    if (restarts) // Most mistakes in a script show only once it fills a tile.
        valueOrThrow(running->tile({}));
    const auto after =
        std::make_shared<const Snapshot>(withCurrentLandscape(*running, *reader), reader, state, cacheBytes);
    const Area world = Area::footprintOf(HeightRange().bounds());
    std::vector<Area> changed = restarts ? std::vector{world} : changedAreas(before, *after, edited);
    std::erase_if(changed, [&](const Area& area) { return !area.touches(world); });
    for (Area& area : changed)
        area = area.clippedTo(world);
    return {after, std::move(changed)};
}

std::shared_ptr<LodCache> SnapshotSource::openCacheOf(const Snapshot& world) const
{
    const CacheChoice choice = world.state.cache.orDefault(paths.defaultCacheBackend);
    if (!world.reader || choice.backend == CacheChoice::none)
        return nullptr;
    const Plugins plugins = pluginsWith(choice.backend);
    const auto cache = openCache(world.reader->folder(), choice, plugins.cacheBackends, false, warn);
    if (!cache) {
        warn("far regions are not cached: " + cache.error().message);
        for (const PluginRecord& record : plugins.records)
            if (record.error)
                warn(std::format("{} is not used: {}", record.path.string(), record.error->message));
    }
    return cache.value_or(nullptr);
}

} // namespace terrane
