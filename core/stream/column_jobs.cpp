#include "stream/column_jobs.hpp"

#include "base/profiler.hpp"
#include "generate/biomes.hpp"
#include "light/influence.hpp"
#include "mesh/mesher.hpp"
#include "voxel/models/block_models.hpp"

namespace terrane {

void LoadJob::run(WorldReader& reader)
{
    const Generator& generator = *inputs.generator;
    const ColumnPos position = slot->position;
    const TracedWork work({position.x * chunkSide, position.z * chunkSide, 1});
    const BlockLooks looks = inputs.showsBiomes || inputs.field ? generator.looks().showingOnlyTints()
                                                                : generator.looks().drawnWith(inputs.models);
    if (!hasCurrentLand)
        errors.generating = errorOf(attempt([&] {
            Tile tile = valueOrThrow(
                generator.tile({.position = position, .field = inputs.field.value_or(FieldView()).number}, stop));
            if (inputs.field)
                inputs.field->tint(tile);
            else if (inputs.showsBiomes)
                tintByBiome(tile, generator.biomes());
            else if (looks.models()->hasSource())
                markBiomesInTints(tile, generator.biomes());
            content.drafted = content.stored = ComposedColumn::from(std::move(tile), looks);
        }));
    if (!content.stored.generated)
        return;

    const auto withEdits = [&](const ComposedColumn& column, const Draft& draft) {
        ColumnEdits edits = valueOrThrow(reader.editsIn(position, generator, draft));
        if (inputs.ceiling)
            cutAbove(edits, *inputs.ceiling, generator.recipe().height);
        if (inputs.cut)
            cutInFront(edits, *inputs.cut, position, generator.recipe().height);
        return column.withEdits(edits, looks);
    };
    errors.reading = errorOf(attempt([&] {
        const std::shared_ptr<const Column> before = content.drafted.edited;
        content.stored = withEdits(content.stored, {});
        content.drafted = inputs.draft->between(position, position).empty() ? content.stored
                                                                            : withEdits(content.drafted, *inputs.draft);
        if (hasCurrentLand)
            influence = influenceOfChange(position, *before, *content.drafted.edited);
    }));
    hasSucceeded = !errors.reading;
}

void MeshJob::run()
{
    const TracedWork work({slot->position.x * chunkSide, slot->position.z * chunkSide, 1});
    errors.generating = errorOf(attempt([this] {
        chunks.forEach([&](int y) {
            MeshUpdate& update = updates.emplace_back(ChunkPos(slot->position.x, y, slot->position.z));
            update.mesh = lightAndMesh(around, y);
            if (const Section& section = around.centre().section(y);
                section.has(Form::Opaque) || section.has(Form::Water))
                update.rooms = std::make_shared<const Rooms>(around.centre().sharedSection(y));
        });
    }));
}

} // namespace terrane
