#include "stream/region_job.hpp"

#include "base/profiler.hpp"
#include "lod/builder.hpp"
#include "lod/far_mesher.hpp"

namespace terrane {
namespace {

/// A field is no part of the cached source, so its tiles are made again.
std::vector<Colour> coloursOfField(const Generator& generator, RegionPos region, const FieldView& field,
                                   const std::stop_token& stop)
{
    std::vector<Colour> colours(regionArea);
    for (int quadrant = 0; quadrant < 4 && !stop.stop_requested(); ++quadrant) {
        const int dx = quadrant % 2;
        const int dz = quadrant / 2;
        const Tile tile = valueOrThrow(generator.tile(
            {{2 * region.x + dx, 2 * region.z + dz}, region.cellSize(), true, false, field.number}, stop));
        for (const auto& [pillar, value] : tile.fieldValues | std::views::enumerate)
            colours[dx * chunkSide + pillar % chunkSide + regionSide * (dz * chunkSide + pillar / chunkSide)] =
                field.ramp.colourOf(value);
    }
    return colours;
}

} // namespace

void RegionJob::build(EditSummaries& summaries)
{
    const Generator& generator = *inputs.generator;
    const RegionPos position = slot->position;
    const TracedWork work({position.sampledArea().min.x, position.sampledArea().min.y, position.cellSize()});
    if (!source)
        errors.generating = errorOf(attempt([&] {
            source = std::make_shared<const LodSource>(valueOrThrow(buildRegion(generator, position, stop)));
            if (cache && !stop.stop_requested())
                cache->store(identity->keyOf(position), *source, false);
        }));
    FarLook look{inputs.ceiling, inputs.cut, inputs.showsBiomes, {}, inputs.models};
    if (const std::optional<FieldView> field = inputs.field; field && !errors.generating)
        errors.generating = errorOf(attempt([&] { look.colours = coloursOfField(generator, position, *field, stop); }));
    if (errors.generating || stop.stop_requested())
        return;
    errors.reading = errorOf(attempt([&] {
        updates = meshRegion(
            FarLandscape(*source, position, generator, summaries.of(position, generator, *inputs.draft), look));
    }));
}

} // namespace terrane
