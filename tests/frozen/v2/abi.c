/* A generator and a loader that call all that the C headers gained after v1. */
#include <terrane/generator.h>
#include <terrane/loader.h>

#include <stdlib.h>
#include <string.h>

typedef struct Yard {
    TerraneBlock stone, top;
    const TerraneImage* picture;
    const TerraneObject *hut, *post;
    const TerraneScatter* places;
    uint32_t field, cave;
} Yard;

static void* create(const TerraneGenerator* self, const TerraneSetup* setup)
{
    (void)self;
    const char* problem = "";
    size_t length = 0;
    const char* hut = setup->text(setup, "hut");
    const bool canRead = setup->read_file(setup, hut, &length, &problem) != NULL && length > 0;
    const bool isFenced = setup->list_files(setup, "..", &problem) == NULL && setup->cache_folder != NULL;
    const TerraneObjectBox post = {0, 0, 0, 0, 5, 1, setup->block(setup, "oak_log")};
    setup->watch_tree(setup, "no such folder");
    setup->propose_height(setup, 0, 127);
    setup->declare_far_tolerance(setup, 1);
    setup->declare_biome(setup, "minecraft:plains", 0);
    setup->warn(setup, setup->progress(setup, 1) ? "it has started" : "it was cancelled");
    Yard* yard = malloc(sizeof(Yard));
    *yard = (Yard){setup->block(setup, "stone"),
                   setup->block(setup, canRead && isFenced ? "moss_block" : "magma_block"),
                   setup->load_image(setup, setup->text(setup, "picture"), TERRANE_IMAGE_LEVELS, &problem),
                   setup->load_object(setup, hut, &problem),
                   setup->make_object(setup, 1, &post, &problem),
                   setup->make_scatter(setup, 20, 7, &problem),
                   setup->declare_field(setup, "level", 0, 1),
                   setup->declare_biome(setup, "minecraft:deep_dark", 0)};
    return yard;
}

static void placeObjects(const Yard* yard, const TerraneTileRequest* request, TerraneTile* tile)
{
    enum { capacity = 64 };
    double x[capacity];
    double z[capacity];
    const int32_t reach = yard->hut->reach;
    const size_t count = yard->places->within(yard->places, request->x - reach, request->z - reach,
                                              request->x + 31 + reach, request->z + 31 + reach, capacity, x, z);
    for (size_t at = 0; at < count && at < capacity; ++at) {
        tile->place(tile, yard->hut, (int32_t)x[at], 70, (int32_t)z[at], 3, TERRANE_PLACE_MIRRORED);
        tile->place(tile, yard->post, (int32_t)x[at], 70 - yard->post->height, (int32_t)z[at], 0, TERRANE_PLACE_ROOTED);
    }
}

static void fill(const void* instance, const TerraneTileRequest* request, TerraneTile* tile)
{
    static const char pig[] = "\x08\0\x02id\0\x0dminecraft:pig";
    const Yard* yard = instance;
    int32_t floors[TERRANE_TILE_COLUMNS] = {0};
    int32_t tops[TERRANE_TILE_COLUMNS];
    for (int32_t at = 0; at < TERRANE_TILE_COLUMNS; ++at) {
        const float level = yard->picture->values[at % (yard->picture->width * yard->picture->height)];
        tops[at] = 40 + (int32_t)(20 * level);
        if (tile->field == yard->field)
            tile->field_values[at] = level;
    }
    tile->fill_columns(tile, floors, tops, TERRANE_ANY_BLOCK, yard->stone);
    tile->fill_columns(tile, tops, tops, yard->stone, yard->top);
    if (tile->profiling)
        tile->spent(tile, "ground", 0.001);
    if (request->step > 1)
        return;
    if (tile->get(tile, 3, 4, 5) == yard->stone)
        tile->fill_biome(tile, 3, 4, 0, 11, yard->cave);
    tile->entity(tile, 1.5, 90, 2.5, 3953, pig, sizeof(pig));
    placeObjects(yard, request, tile);
}

static const TerraneLibrary* load(const TerraneScript* script)
{
    script->fail(script, "it holds no generator");
    return NULL;
}

static void unload(const TerraneLibrary* library)
{
    (void)library;
}

/* Stands a pillar of the block that the script names on the selection's first corner. */
static void edit(const TerraneScript* script, TerraneEditor* editor)
{
    static const char* const names[] = {"name"};
    char typed[32] = {0};
    for (size_t at = 0; at < script->length && at + 1 < sizeof(typed); ++at)
        typed[at] = script->bytes[at];
    const int32_t x = editor->selection[0];
    const int32_t z = editor->selection[2];
    const bool hasStarted = editor->start(editor, "A pillar", 0, NULL) != NULL && script->module_count == 0;
    const TerraneBlock block = editor->block(editor, typed);
    TerraneEditorColumn column = {sizeof(column), 0, 0, NULL};
    int32_t top = 0;
    int64_t voxels = 0;
    int64_t feature = 0;
    if (!hasStarted || !editor->run(editor, "layer.add", 1, names, editor->arguments, &voxels, &feature) ||
        !editor->use_layer(editor, editor->layers(editor)[0]) || !editor->column(editor, x, z, &column) ||
        !editor->fill(editor, x, column.ground, z, x, 99, z, block) || !editor->top(editor, x, z, &top))
        script->fail(script, editor->problem(editor));
    else if (strcmp(editor->state(editor, editor->get(editor, x, top, z)), editor->state(editor, block)) != 0)
        script->fail(script, "the pillar is missing");
}

const TerraneLibrary* terrane_plugin_entry(const TerraneHost* host)
{
    (void)host;
    static const TerraneSetting picture = {
        sizeof(picture), TERRANE_SETTING_FILE,       "picture", "Picture", "", "", 0, 0,
        "*.png",         TERRANE_SETTING_IS_ADVANCED};
    static const TerraneSetting hut = {sizeof(hut), TERRANE_SETTING_FILE, "hut", "Hut", "", "", 0, 0, "*.nbt", 0};
    static const TerraneSetting* const settings[] = {&picture, &hut};
    static const TerraneGenerator generator = {sizeof(generator), 2, settings, create, free, fill, NULL};
    static const TerraneLoader loader = {sizeof(loader), ".pillar", load, unload, edit};
    static const TerranePlugin yard = {sizeof(yard), 1, TERRANE_GENERATOR_KIND, "frozen_yard", "Yard", "", &generator};
    static const TerranePlugin pillars = {sizeof(pillars), 1, TERRANE_LOADER_KIND, "pillars", "Pillars", "", &loader};
    static const TerranePlugin* const plugins[] = {&yard, &pillars};
    static const TerraneLibrary library = {sizeof(library), TERRANE_ABI_VERSION, 2, plugins};
    return &library;
}
