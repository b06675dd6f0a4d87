#pragma once

#include "edit/copy_box.hpp"
#include "edit/fill.hpp"
#include "support/plain_voxels.hpp"

namespace terrane::testing {

/// A flat world whose grass is at y = 63.
struct FlatWorld : Scratch {
    const Box area{{-40, 40, -40}, {39, 87, 39}};
    std::optional<World> opened = valueOrThrow(World::create(folder, recipeOf("flat")));

    World& world()
    {
        if (!opened)
            opened.emplace(valueOrThrow(World::open(folder)));
        return *opened;
    }

    /// Returns the world's generator with its landscape applied.
    std::shared_ptr<const Generator> land()
    {
        return withCurrentLandscape(*start(world().state().recipe), world().reader());
    }

    void fill(const Box& box, std::string_view state, std::string_view layer = {})
    {
        valueOrThrow(fillBox(world(), box, block(state), layer));
    }
    Result<Change> tryEdit(const Edit& edit, std::string_view layer = {}, const JobControl& job = {Executor(2)})
    {
        return applyEdit({world(), *land(), job}, edit, layer);
    }
    std::int64_t apply(const Edit& edit, std::string_view layer = {})
    {
        return valueOrThrow(tryEdit(edit, layer)).voxels;
    }
    std::shared_ptr<const Clip> copy(const Box& box)
    {
        const auto generator = land();
        WorldVoxels voxels(*generator, world().reader());
        return std::make_shared<Clip>(copyBox(voxels, box));
    }
    Database database() const { return {folder / Store::fileName, Database::Access::Write}; }

    int differencesFrom(const Grid<Block>& expected) const
    {
        const auto reader = valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
        const auto generator = start(valueOrThrow(reader->state()).recipe);
        int wrong = 0;
        forEachIn(area.chunks(), [&](ChunkPos at) {
            const Tile tile = valueOrThrow(generator->tile({{at.x, at.z}}));
            const Chunk chunk = composeChunk(tile.chunks[at.y - tile.firstChunk], at.y,
                                             valueOrThrow(reader->editsIn({at.x, at.z}, *generator)));
            forEachIn(area.within(at), [&](glm::ivec3 local) {
                wrong += static_cast<int>(chunk.at(local) != expected[at * chunkSide + local]);
            });
        });
        return wrong;
    }
};

} // namespace terrane::testing
