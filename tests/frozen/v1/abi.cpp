// A generator, a cache backend and a loader, which between them make every call of the C ABI.
#include <terrane/cache.h>
#include <terrane/generator.h>
#include <terrane/loader.h>
#include <terrane/noise.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <format>
#include <fstream>
#include <mutex>
#include <string>
#include <vector>

namespace {

using namespace std::string_view_literals;

const TerraneNoiseAbility* noise = nullptr;

struct Land {
    TerraneBlock rock, top, lamp, water, leaves, chest;
    std::uint32_t moor, seed;
    double height;
    int base;
    bool ponds;
};

void* createLand(const TerraneGenerator* /*self*/, const TerraneSetup* setup)
{
    if (setup->text(setup, "motto") == "give up"sv)
        setup->fail(setup, "the land gave up");
    const TerraneBlockLook look{sizeof(look), 0xffcc66, TERRANE_FORM_OPAQUE, TERRANE_PATTERN_BRICKS, 9, 0};
    setup->declare_look(setup, "frozen:lamp", &look);
    setup->declare_biome(setup, "minecraft:plains", 0x80b050);
    setup->declare_bounds(setup, -4096, -4096, 4095, 4095);
    setup->watch(setup, "no such file");
    return new Land{setup->block(setup, setup->number(setup, "rock") == 0 ? "stone" : "granite"),
                    setup->block(setup, setup->text(setup, "top")),
                    setup->block(setup, "frozen:lamp[lit=true]"),
                    setup->block(setup, "water"),
                    setup->block(setup, "oak_leaves"),
                    setup->block(setup, "chest"),
                    setup->declare_biome(setup, "frozen:moor", 0x806040),
                    static_cast<std::uint32_t>(setup->seed),
                    setup->number(setup, "height"),
                    setup->min_y + static_cast<int>(setup->number(setup, "depth")),
                    setup->number(setup, "ponds") != 0};
}

float reliefAt(std::uint32_t seed, double x, double z)
{
    TerraneNoise shape{TERRANE_NOISE_GRADIENT, TERRANE_FRACTAL_SUM, seed, 3, 90, 2, 0.5f};
    double y = 5;
    noise->warp2(&shape, 20, 1, &x, &z);
    noise->warp3(&shape, 10, 1, &x, &y, &z);
    float sum = 0;
    float slopeX = 0;
    float slopeZ = 0;
    const float depth = 0.2f;
    noise->slope2(&shape, 1, &x, &z, &sum, &slopeX, &slopeZ);
    slopeX *= 60;
    slopeZ *= 60;
    noise->erode2(&shape, 1, &x, &z, &depth, &sum, &slopeX, &slopeZ);
    for (const std::uint32_t kind :
         {TERRANE_NOISE_GRADIENT, TERRANE_NOISE_CELL_DISTANCE, TERRANE_NOISE_CELL_EDGE, TERRANE_NOISE_CELL_VALUE}) {
        shape.kind = kind;
        shape.fractal = kind % 2 == 0 ? TERRANE_FRACTAL_RIDGED : TERRANE_FRACTAL_SUM;
        float flat = 0;
        float solid = 0;
        float level = 0;
        noise->sample2(&shape, 1, &x, &z, &flat);
        noise->sample3(&shape, 1, &x, &y, &z, &solid);
        noise->levels3(&shape, 1, &x, &z, 1, &y, &level);
        sum += (flat + solid - level / 2) / 4;
    }
    return sum;
}

void fillLand(const void* instance, const TerraneTileRequest* request, TerraneTile* tile)
{
    const Land& land = *static_cast<const Land*>(instance);
    if (request->x == 2048 && request->z == 2048 && request->step == 1) {
        tile->warn(tile, "a tile is about to fail");
        tile->fail(tile, "this tile failed");
        return;
    }
    tile->progress(tile);
    tile->fill_layers(tile, request->min_y, land.base - 40, land.rock);
    for (int at = 0; at < TERRANE_TILE_COLUMNS && !tile->cancelled(tile); ++at) {
        const int i = at % TERRANE_TILE_SIDE;
        const int j = at / TERRANE_TILE_SIDE;
        const double x = request->x + i * request->step;
        const double z = request->z + j * request->step;
        TerraneGuide guide{};
        tile->guides(tile, 1, &x, &z, &guide);
        const auto ground = static_cast<int>(
            std::floor(guide.keep * (land.base + land.height * reliefAt(land.seed, x, z)) + guide.lift));
        tile->fill(tile, i, j, land.base - 39, ground, land.rock);
        tile->replace(tile, i, j, ground, ground + 5, land.rock, guide.surface != 0 ? guide.surface : land.top);
        if (land.ponds)
            tile->replace(tile, i, j, ground, land.base, 0, land.water);
        const std::array bush{land.lamp, land.leaves, land.leaves};
        if (guide.trees > 0 && tile->holds(tile, i, j, ground + 1, 0))
            tile->write(tile, i, j, ground + 1, bush.size(), bush.data());
        tile->columns[at] = {ground,
                             land.ponds && ground < land.base ? land.base : TERRANE_NO_LEVEL,
                             guide.biome == TERRANE_NO_BIOME ? land.moor : guide.biome,
                             0x709040,
                             land.leaves,
                             3,
                             10};
    }
    if (request->surface_only)
        return;
    std::array<std::uint16_t, 4096> indices{};
    indices[1 + 16 * 2 + 256 * 3] = 1;
    const std::array palette{land.lamp, land.chest};
    tile->write_cube(tile, 16, 0, 0, palette.size(), palette.data(), indices.data());
    constexpr auto nbt = "\x08\0\x02id\0\x0fminecraft:chest\0"sv;
    tile->block_entity(tile, 17, 2, 3, 3953, nbt.data(), nbt.size());
}

const void* landAbility(const TerraneGenerator* /*self*/, const char* id)
{
    static const TerraneSpawnAbility spawn{sizeof(spawn), [](const void*, TerraneSpawn* out) { *out = {7, -9, 90}; }};
    static const TerraneGuideAbility guide{sizeof(guide), 0};
    static const TerraneFingerprintAbility fingerprint{
        sizeof(fingerprint), [](const void*, int x0, int, int, int) -> std::uint64_t { return x0 < 0 ? 1 : 2; }};
    if (id == std::string_view(TERRANE_SPAWN_ABILITY))
        return &spawn;
    if (id == std::string_view(TERRANE_GUIDE_ABILITY))
        return &guide;
    return id == std::string_view(TERRANE_FINGERPRINT_ABILITY) ? &fingerprint : nullptr;
}

constexpr std::uint32_t settingSize = sizeof(TerraneSetting);
constexpr std::array<TerraneSetting, 7> settings{
    {{settingSize, TERRANE_SETTING_INTEGER, "depth", "Depth", "Of the rock", "128", 100, 200, nullptr},
     {settingSize, TERRANE_SETTING_NUMBER, "height", "Height", "", "20.5", 0, 30, nullptr},
     {settingSize, TERRANE_SETTING_TOGGLE, "ponds", "Ponds", "", "true", 0, 0, nullptr},
     {settingSize, TERRANE_SETTING_CHOICE, "rock", "Rock", "", "grey", 0, 0, "grey|pink"},
     {settingSize, TERRANE_SETTING_TEXT, "motto", "Motto", "", "carry on", 0, 0, nullptr},
     {settingSize, TERRANE_SETTING_BLOCK, "top", "Top", "", "grass_block", 0, 0, nullptr},
     {settingSize, TERRANE_SETTING_FILE, "file", "File", "", "", 0, 0, "*.png"}}};
constexpr std::array settingList{settings.data(), &settings[1], &settings[2], &settings[3],
                                 &settings[4],    &settings[5], &settings[6]};
constexpr TerraneGenerator landTable{sizeof(landTable),
                                     settingList.size(),
                                     settingList.data(),
                                     createLand,
                                     [](void* instance) { delete static_cast<Land*>(instance); },
                                     fillLand,
                                     landAbility};

/// A cache of one plain file for each region.
struct Shelf {
    const TerraneCacheSetup* setup;
    std::filesystem::path folder = std::filesystem::path(setup->folder) / "shelf";
    std::mutex mutex{};

    std::filesystem::path fileOf(const TerraneLodKey& key) const
    {
        return folder / std::format("{}_{}_{}_{}_{}_{}_{}_{}", key.generator, key.generator_version, key.seed,
                                    key.world_digest, key.local_digest, key.level, key.x, key.z);
    }
};

void forEachArray(TerraneLodRegion& region, const auto& visit)
{
    visit(region.grounds, TERRANE_LOD_CELLS);
    visit(region.tints, TERRANE_LOD_CELLS);
    visit(region.profile_numbers, TERRANE_LOD_CELLS);
    visit(region.profiles, region.profile_count);
    visit(region.spans, region.span_count);
    visit(region.names, region.name_bytes);
}

void storeOnShelf(void* cache, const TerraneLodKey* key, const TerraneLodRegion* stored, bool /*wait*/)
{
    auto& shelf = *static_cast<Shelf*>(cache);
    const std::scoped_lock lock(shelf.mutex);
    std::error_code error;
    std::filesystem::create_directories(shelf.folder, error);
    std::ofstream out(shelf.fileOf(*key), std::ios::binary);
    TerraneLodRegion region = *stored;
    out << region.profile_count << ' ' << region.span_count << ' ' << region.name_bytes << ' ';
    forEachArray(region, [&](const auto* array, std::size_t count) {
        out.write(reinterpret_cast<const char*>(array), static_cast<std::streamsize>(count * sizeof(*array)));
    });
    if (!out)
        shelf.setup->warn(shelf.setup, "the shelf is full");
}

void loadFromShelf(void* cache, const TerraneLodKey* key, TerraneCacheLoad* load)
{
    auto& shelf = *static_cast<Shelf*>(cache);
    std::unique_lock lock(shelf.mutex);
    std::ifstream in(shelf.fileOf(*key), std::ios::binary);
    TerraneLodRegion region{};
    region.size = sizeof(region);
    (in >> region.profile_count >> region.span_count >> region.name_bytes).ignore();
    std::vector<std::vector<char>> arrays;
    forEachArray(region, [&]<class Item>(const Item*& array, std::size_t count) {
        std::vector<char>& bytes = arrays.emplace_back(count * sizeof(Item));
        in.read(bytes.data(), std::ssize(bytes));
        array = reinterpret_cast<const Item*>(bytes.data());
    });
    lock.unlock();
    load->done(load, in && !load->cancelled(load) ? &region : nullptr);
}

constexpr TerraneCacheBackend shelfTable{
    sizeof(shelfTable),
    [](const TerraneCacheSetup* setup) -> void* { return new Shelf{setup}; },
    [](void* cache, std::uint32_t) { delete static_cast<Shelf*>(cache); },
    loadFromShelf,
    storeOnShelf,
    [](void* cache, TerraneCacheStatistics* out) {
        std::error_code error;
        out->entries =
            std::distance(std::filesystem::directory_iterator(static_cast<Shelf*>(cache)->folder, error), {});
        out->bytes = 1000 * out->entries;
    },
    [](void* cache, std::uint32_t task) {
        std::error_code error;
        if (task == TERRANE_CACHE_CLEAR)
            std::filesystem::remove_all(static_cast<Shelf*>(cache)->folder, error);
    }};

struct PlainTable : TerraneGenerator {
    std::string block;
};

/// What the loader makes of a file such as "snow.plain": a generator of that name, and of the block that the file
/// names.
struct Plain : TerraneLibrary {
    PlainTable table;
    std::string id;
    TerranePlugin plugin{};
    const TerranePlugin* list = &plugin;
};

const TerraneLibrary* loadPlain(const TerraneScript* script)
{
    if (script->length == 0) {
        script->fail(script, "it names no block");
        return nullptr;
    }
    const TerraneGenerator table{
        sizeof(table),
        0,
        nullptr,
        [](const TerraneGenerator* self, const TerraneSetup* setup) -> void* {
            return new TerraneBlock(setup->block(setup, static_cast<const PlainTable*>(self)->block.c_str()));
        },
        [](void* instance) { delete static_cast<TerraneBlock*>(instance); },
        [](const void* instance, const TerraneTileRequest* request, TerraneTile* tile) {
            tile->fill_layers(tile, request->min_y, 10, *static_cast<const TerraneBlock*>(instance));
        },
        nullptr};
    auto* plain = new Plain{{sizeof(TerraneLibrary), TERRANE_ABI_VERSION, 1, nullptr},
                            {table, {script->bytes, script->length - 1}},
                            std::filesystem::path(script->name).stem()};
    plain->plugin = {sizeof(TerranePlugin),
                     1,
                     TERRANE_GENERATOR_KIND,
                     plain->id.c_str(),
                     "Plain",
                     "",
                     static_cast<TerraneGenerator*>(&plain->table)};
    plain->plugins = &plain->list;
    return plain;
}

constexpr TerraneLoader plainTable{sizeof(plainTable), ".plain", loadPlain,
                                   [](const TerraneLibrary* library) { delete static_cast<const Plain*>(library); }};

} // namespace

const TerraneLibrary* terrane_plugin_entry(const TerraneHost* host)
{
    static constexpr TerranePlugin land{sizeof(land), 1, TERRANE_GENERATOR_KIND, "frozen_land", "Land", "", &landTable};
    static constexpr TerranePlugin shelf{sizeof(shelf), 1, TERRANE_CACHE_KIND, "shelf", "Shelf", "", &shelfTable};
    static constexpr TerranePlugin plain{sizeof(plain), 1, TERRANE_LOADER_KIND, "plain", "Plain", "", &plainTable};
    static constexpr std::array plugins{&land, &shelf, &plain};
    static constexpr TerraneLibrary library{sizeof(library), TERRANE_ABI_VERSION, plugins.size(), plugins.data()};
    noise = static_cast<const TerraneNoiseAbility*>(host->ability(TERRANE_NOISE_ABILITY));
    return noise != nullptr && host->abi_version >= TERRANE_ABI_VERSION ? &library : nullptr;
}
