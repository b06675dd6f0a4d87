/* Calls each function of version 1 of the runtime on the frozen world, and prints the answers. */
#include <terrane/runtime.h>

#include <stdio.h>
#include <stdlib.h>

static void check(TerraneStatus status)
{
    if (status != TERRANE_OK) {
        printf("status %d: %s\n", status, terrane_error_message());
        abort();
    }
}

static void printMesh(const char* name, const TerraneMesh* mesh)
{
    float top = -1000;
    for (uint32_t at = 0; at < mesh->pass_starts[TERRANE_PASS_CUTOUT]; ++at) {
        const TerraneVertex* vertex = &mesh->vertices[mesh->indices[at]];
        if (vertex->position[1] > top && vertex->sky == 255 && vertex->colour[3] == 255)
            top = vertex->position[1];
    }
    printf("%s from %d,%d,%d up to %g\n", name, mesh->origin[0], mesh->origin[1], mesh->origin[2], top);
}

static void readWorld(TerraneWorld* world)
{
    TerraneInfo info = {.size = sizeof(info)};
    check(terrane_get_info(world, &info));
    printf("%s@%u, y %d to %d, x from %d\n", info.generator, info.generator_version, info.min_y, info.max_y,
           info.bounds.min_x);
    TerranePlace spawn;
    check(terrane_find_spawn(world, &spawn, NULL));
    printf("spawn %d,%d,%d\n", spawn.x, spawn.y, spawn.z);

    const TerraneBox box = {-4, 152, 0, -4, 153, 0};
    TerraneBlockId blocks[2];
    uint8_t light[2];
    check(terrane_read_blocks(world, box, blocks, 2, NULL));
    check(terrane_read_light(world, box, light, 2, NULL));
    for (int at = 0; at < 2; ++at) {
        const TerraneBlockInfo* block = terrane_block_info(world, blocks[at]);
        printf("%s, flags %u, top %u, light %u\n", block->state, block->flags,
               block->box_count > 0 ? block->boxes[0].max[1] : 0, light[at]);
    }
    TerraneGround ground[2];
    check(terrane_read_ground(world, (TerraneArea){60, 60, 61, 60}, ground, 2, NULL));
    printf("ground %d in %s, %s\n", ground[1].y, ground[1].biome,
           ground[1].water_y == TERRANE_NO_HEIGHT ? "dry" : "wet");

    TerraneEntities* entities = NULL;
    check(terrane_read_entities(world, (TerraneBox){0, -32, -80, 60, 255, -40}, &entities, NULL));
    for (const TerraneEntity* item = entities->items; item < entities->items + entities->count; ++item)
        printf("%s %d at %.2f,%.2f,%.2f, %zu bytes\n", item->id, item->is_block_entity, item->x, item->y, item->z,
               item->nbt_length);
    terrane_free_entities(entities);

    TerraneMesh* mesh = NULL;
    check(terrane_read_mesh(world, -1, 4, 0, &mesh, NULL));
    printMesh("mesh", mesh);
    terrane_free_mesh(mesh);
    TerraneFarRegion* region = NULL;
    check(terrane_read_far(world, 1, 0, 0, &region, NULL));
    printf("far cell in %s, top %d\n", region->cells[30 + 64 * 30].ground.biome, region->cells[1].top_y);
    printMesh("far mesh", region->mesh);
    terrane_free_far(region);
}

static void streamWorld(TerraneWorld* world)
{
    const TerraneStreamOptions options = {sizeof(options), 0, 16 << 20};
    const TerraneViewer viewer = {sizeof(viewer), -16, 16, 8, 0};
    TerraneStream* stream = NULL;
    check(terrane_stream_open(world, &options, &stream));
    check(terrane_stream_set_viewer(stream, 7, &viewer));
    TerraneUpdate* update = NULL;
    while (!update)
        update = terrane_stream_next(stream);
    printf("update %u of level %d, x %d to %d\n", update->kind, update->level, update->area.min_x, update->area.max_x);
    printMesh("square", update->mesh);
    terrane_free_update(update);
    TerraneBlockId block = 0;
    check(terrane_stream_read_blocks(stream, (TerraneBox){-4, 152, 0, -4, 152, 0}, &block, 1));
    TerraneStreamInfo info = {.size = sizeof(info)};
    check(terrane_stream_get_info(stream, &info));
    printf("holds %s, over budget %d\n", terrane_block_info(world, block)->state, info.is_over_budget);
    terrane_stream_close(stream);
}

static void readNodes(TerraneWorld* world)
{
    const TerraneNode nodes[] = {{"air", 126, TERRANE_NODE_PASSES_LIGHT | TERRANE_NODE_PASSES_SUNLIGHT, 0},
                                 {"my:log", 9, TERRANE_NODE_FACEDIR, 0}};
    static const char rules[] = "* = my:log";
    TerraneLuanti* luanti = NULL;
    check(terrane_luanti_open(world, nodes, 2, rules, sizeof(rules) - 1, &luanti));
    uint16_t ids[2];
    uint8_t param1[2];
    uint8_t param2[2];
    check(terrane_luanti_read(luanti, (TerraneBox){-4, 152, -1, -4, 153, -1}, ids, param1, param2, 2, NULL));
    printf("nodes %u %u, light %u, param2 %u\n", ids[0], ids[1], param1[1], param2[0]);
    terrane_luanti_close(luanti);
}

int main(int argumentCount, char** arguments)
{
    const TerraneOptions options = {sizeof(options),
                                    TERRANE_OPEN_FOLLOW | TERRANE_OPEN_NO_USER_PLUGINS,
                                    TERRANE_ISOLATE_ALL,
                                    2,
                                    1 << 20,
                                    NULL,
                                    NULL};
    TerraneWorld* world = NULL;
    check(terrane_open(arguments[argumentCount - 1], &options, &world));
    readWorld(world);
    streamWorld(world);
    readNodes(world);
    TerraneEvent event = {.size = sizeof(event)};
    printf("events %d\n", terrane_poll(world, &event));
    terrane_close(world);

    const char* const settings[] = {"ground=70", NULL};
    const TerraneRecipe recipe = {sizeof(recipe), "flat@1", "5", settings, 0, 127};
    check(terrane_open_recipe(&recipe, NULL, &world));
    TerraneCancel* cancel = terrane_cancel_new();
    TerraneGround ground;
    check(terrane_read_ground(world, (TerraneArea){0, 0, 0, 0}, &ground, 1, cancel));
    printf("flat ground %d\n", ground.y);
    terrane_cancel(cancel);
    printf("cancelled %d\n", terrane_read_ground(world, (TerraneArea){0, 0, 0, 0}, &ground, 1, cancel));
    terrane_cancel_free(cancel);
    terrane_close(world);
    return 0;
}
