#include "stream/region_job.hpp"

#include "lod/builder.hpp"
#include "lod/far_mesher.hpp"

namespace terrane {

void RegionJob::build(EditSummaries& summaries)
{
    const Generator& generator = *inputs.generator;
    const RegionPos position = slot->position;
    if (!source)
        errors.generating = errorOf(attempt([&] {
            source = std::make_shared<const LodSource>(valueOrThrow(buildRegion(generator, position, stop)));
            if (cache && !stop.stop_requested())
                cache->store(identity->keyOf(position), *source, false);
        }));
    if (errors.generating || stop.stop_requested())
        return;
    errors.reading = errorOf(attempt([&] {
        updates =
            meshRegion(FarLandscape(*source, position, generator, summaries.of(position, generator, *inputs.draft),
                                    inputs.ceiling, inputs.showsBiomes));
    }));
}

} // namespace terrane
