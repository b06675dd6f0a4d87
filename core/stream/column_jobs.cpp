#include "stream/column_jobs.hpp"

#include "generate/biomes.hpp"
#include "light/influence.hpp"
#include "mesh/mesher.hpp"

namespace terrane {

Result<Loaded> LoadJob::run(WorldReader& reader) const
{
    Loaded loaded = old;
    const BlockLooks shown = showsBiomes ? generator->looks().showingOnlyTints() : generator->looks();
    if (!current) {
        Result<Tile> tile = generator->tile({position}, stop);
        if (tile && showsBiomes)
            tintByBiome(*tile, generator->biomes());
        if (tile)
            loaded.drafted = loaded.content = ComposedColumn::from(*std::move(tile), shown);
        else if (old.content.generated)
            loaded.problem = tile.error();
        else
            throw Exception(tile.error());
    }
    const auto update = [&](const ComposedColumn& column, const Draft& with) {
        ColumnEdits edits = valueOrThrow(reader.editsIn(position, *generator, with));
        if (ceiling)
            cutAbove(edits, *ceiling, generator->recipe().height);
        return column.withEdits(edits, shown);
    };
    return attempt([&] {
        loaded.content = update(loaded.content, {});
        loaded.drafted = draft->from(position, position).empty() ? loaded.content : update(loaded.drafted, *draft);
        if (current)
            loaded.influence = influenceOfChange(position, *old.drafted.edited, *loaded.drafted.edited);
        return std::move(loaded);
    });
}

std::vector<MeshUpdate> meshColumn(ColumnPos position, const Neighbourhood& around, const ChunkSet& chunks)
{
    thread_local const auto lighter = std::make_unique<Lighter>();
    thread_local Mesher mesher;
    std::vector<MeshUpdate> updates;
    chunks.forEach([&](int y) {
        MeshUpdate& update = updates.emplace_back(ChunkPos(position.x, y, position.z));
        if (mayHaveFaces(around, y))
            update.mesh = mesher.mesh(around, y, lighter->light(around, y));
        if (const Section& section = around.centre().section(y); section.has(Form::Opaque) || section.has(Form::Water))
            update.rooms = std::make_shared<const Rooms>(around.centre().sharedSection(y));
    });
    return updates;
}

} // namespace terrane
