// The functions of runtime.h. They check their arguments, and let no exception out.

#include "runtime/abi.hpp"
#include "runtime/luanti_reader.hpp"
#include "runtime/world_stream.hpp"
#include "system/files.hpp"
#include "system/program.hpp"

using namespace terrane;

struct TerraneCancel : std::stop_source {};

struct TerraneWorld {
    std::shared_ptr<OpenWorld> open;
};

struct TerraneStream : WorldStream {
    using WorldStream::WorldStream;
};

struct TerraneLuanti : LuantiReader {
    using LuantiReader::LuantiReader;
};

namespace {

/// It is an array, so that reporting a lack of memory needs none.
thread_local std::array<char, 2048> lastMessage;

TerraneStatus failWith(TerraneStatus status, std::string_view message)
{
    std::size_t length = std::min(message.size(), lastMessage.size() - 1);
    while (length < message.size() && length > 0 && (message[length] & 0xc0) == 0x80) // Cut between characters.
        --length;
    lastMessage[message.copy(lastMessage.data(), length)] = '\0';
    return status;
}

TerraneStatus guarded(const auto& steps)
{
    try {
        const Result<> outcome = attempt(steps);
        return outcome ? TERRANE_OK : failWith(statusOf(outcome.error().code), outcome.error().message);
    } catch (const std::bad_alloc&) {
        return failWith(TERRANE_ERROR_TOO_LARGE, "there is not enough memory");
    }
}

/// Gives the game what `make` returns, or else null.
template <class Handle>
TerraneStatus handOut(Handle** result, std::string_view name, const auto& make)
{
    return guarded([&] {
        required(result, name) = nullptr;
        *result = make().release();
    });
}

std::stop_token tokenOf(const TerraneCancel* cancel)
{
    return cancel ? cancel->get_token() : std::stop_token();
}

const std::shared_ptr<OpenWorld>& opened(TerraneWorld* world)
{
    return required(world, "world").open;
}

std::vector<std::string> listOf(const char* const* texts)
{
    std::vector<std::string> list;
    for (; texts != nullptr && *texts != nullptr; ++texts)
        list.emplace_back(*texts);
    return list;
}

void requireRange(double value, double low, double high, std::string_view name)
{
    if (std::isnan(value) || value < low || value > high)
        throwError(ErrorCode::Invalid, "`{}` is {}, and must be from {:.0f} to {:.0f}", name, value, low, high);
}

std::unique_ptr<TerraneWorld> openWorld(const TerraneOptions* given, const OpenWorld::Open& open)
{
    const TerraneOptions options = given ? copyIn(given, "options") : TerraneOptions();
    requireRange(options.flags, 0, TERRANE_OPEN_FOLLOW | TERRANE_OPEN_NO_USER_PLUGINS, "flags");
    requireRange(options.isolation, 0, TERRANE_ISOLATE_NONE, "isolation");
    requireRange(options.threads, 0, 256, "threads");
    const HostPaths paths =
        HostPaths::within(options.terrane_folder ? fullPath(options.terrane_folder) : libraryFolder().parent_path());
    if (!is_directory(paths.shippedPlugins))
        throwError(ErrorCode::PluginMissing, "{} is missing; keep Terrane's folders together, or set `terrane_folder`",
                   paths.shippedPlugins.string());
    std::vector<std::filesystem::path> folders;
    for (const std::string& folder : listOf(options.plugin_folders))
        if (!is_directory(folders.emplace_back(fullPath(folder))))
            throwError(ErrorCode::NotFound, "the plugin folder {} is not there", folders.back().string());
    if ((options.flags & TERRANE_OPEN_NO_USER_PLUGINS) != 0)
        folders.push_back(paths.shippedPlugins);
    else
        folders = pluginSearchPath(paths, std::move(folders));
    const Isolation isolation{
        options.isolation == TERRANE_ISOLATE_NONE, {.mayPrint = false}, options.isolation == TERRANE_ISOLATE_ALL};
    return std::make_unique<TerraneWorld>(std::make_shared<OpenWorld>(
        SnapshotSource{paths, folders, isolation,
                       options.cache_bytes != 0 ? options.cache_bytes : std::size_t{32} << 20},
        open, options.threads != 0 ? options.threads : std::max(std::thread::hardware_concurrency(), 1U),
        (options.flags & TERRANE_OPEN_FOLLOW) != 0));
}

} // namespace

const char* terrane_error_message()
{
    return lastMessage.data();
}

TerraneCancel* terrane_cancel_new()
{
    TerraneCancel* cancel = nullptr;
    handOut(&cancel, "cancel", [] { return std::make_unique<TerraneCancel>(); });
    return cancel;
}

void terrane_cancel(TerraneCancel* cancel)
{
    if (cancel)
        cancel->request_stop();
}

void terrane_cancel_free(TerraneCancel* cancel)
{
    delete cancel;
}

TerraneStatus terrane_open(const char* folder, const TerraneOptions* options, TerraneWorld** world)
{
    return handOut(world, "world", [&] {
        return openWorld(options,
                         [&](const SnapshotSource& source) { return source.ofFolder(&required(folder, "folder")); });
    });
}

TerraneStatus terrane_open_recipe(const TerraneRecipe* recipe, const TerraneOptions* options, TerraneWorld** world)
{
    return handOut(world, "world", [&] {
        const TerraneRecipe wanted = copyIn(recipe, "recipe");
        const bool hasHeight = wanted.min_y != 0 || wanted.max_y != 0;
        const RecipeRequest request{&required(wanted.generator, "generator"), wanted.seed ? wanted.seed : "0",
                                    listOf(wanted.settings), hasHeight};
        return openWorld(options, [&](const SnapshotSource& source) {
            return source.ofRecipe(request, hasHeight ? HeightRange{wanted.min_y, wanted.max_y} : HeightRange());
        });
    });
}

void terrane_close(TerraneWorld* world)
{
    delete world;
}

TerraneStatus terrane_get_info(TerraneWorld* world, TerraneInfo* info)
{
    return guarded([&] { copyOut(opened(world)->info(), info, "info"); });
}

TerraneStatus terrane_find_spawn(TerraneWorld* world, TerranePlace* spawn, const TerraneCancel* cancel)
{
    return guarded([&] { required(spawn, "spawn") = findSpawn(*opened(world), tokenOf(cancel)); });
}

bool terrane_poll(TerraneWorld* world, TerraneEvent* event)
{
    bool hasEvent = false;
    guarded([&] {
        knownSize(event, "event"); // A mistake must not cost an event.
        const std::optional<EventQueue::Event> next = opened(world)->events.take();
        if (!next)
            return;
        if (const Area* area = std::get_if<Area>(&*next))
            copyOut({0, TERRANE_EVENT_CHANGE, toAbi(*area), ""}, event, "event");
        else
            copyOut({0, TERRANE_EVENT_WARNING, {}, world->open->names.keep(std::get<std::string>(*next))}, event,
                    "event");
        hasEvent = true;
    });
    return hasEvent;
}

const TerraneBlockInfo* terrane_block_info(TerraneWorld* world, TerraneBlockId block)
{
    return world ? world->open->names.infoOf(block) : nullptr;
}

TerraneStatus terrane_read_blocks(TerraneWorld* world, TerraneBox box, TerraneBlockId* blocks, size_t capacity,
                                  const TerraneCancel* cancel)
{
    return guarded([&] { readBlocks(*opened(world), {checkedBox(box, blocks, capacity), blocks}, tokenOf(cancel)); });
}

TerraneStatus terrane_read_light(TerraneWorld* world, TerraneBox box, uint8_t* light, size_t capacity,
                                 const TerraneCancel* cancel)
{
    return guarded([&] { readLight(*opened(world), {checkedBox(box, light, capacity), light}, tokenOf(cancel)); });
}

TerraneStatus terrane_read_ground(TerraneWorld* world, TerraneArea area, TerraneGround* ground, size_t capacity,
                                  const TerraneCancel* cancel)
{
    return guarded([&] {
        const Box box = checkedBox({area.min_x, 0, area.min_z, area.max_x, 0, area.max_z}, ground, capacity);
        readGround(*opened(world), {box, ground}, tokenOf(cancel));
    });
}

TerraneStatus terrane_read_entities(TerraneWorld* world, TerraneBox box, TerraneEntities** entities,
                                    const TerraneCancel* cancel)
{
    return handOut(entities, "entities",
                   [&] { return readEntities(*opened(world), checkedBox(box), tokenOf(cancel)); });
}

void terrane_free_entities(TerraneEntities* entities)
{
    delete static_cast<OwnedEntities*>(entities);
}

TerraneStatus terrane_read_mesh(TerraneWorld* world, int32_t chunk_x, int32_t chunk_y, int32_t chunk_z,
                                TerraneMesh** mesh, const TerraneCancel* cancel)
{
    return handOut(mesh, "mesh", [&] {
        for (const auto& [value, name] : {std::pair(chunk_x, "chunk_x"), {chunk_y, "chunk_y"}, {chunk_z, "chunk_z"}})
            requireRange(value, chunkOf(-worldReach), chunkOf(worldReach), name);
        const auto snapshot = opened(world)->snapshot();
        return std::make_unique<IndexedMesh>(snapshot->around({chunk_x, chunk_z}, tokenOf(cancel)),
                                             ChunkPos(chunk_x, chunk_y, chunk_z), chunk_y, snapshot->generator->looks(),
                                             world->open->names);
    });
}

void terrane_free_mesh(TerraneMesh* mesh)
{
    delete static_cast<IndexedMesh*>(mesh);
}

TerraneStatus terrane_read_far(TerraneWorld* world, int32_t level, int32_t x, int32_t z, TerraneFarRegion** region,
                               const TerraneCancel* cancel)
{
    return handOut(region, "region", [&] {
        requireRange(level, 0, coarsestLevel, "level");
        for (const auto& [value, name] : {std::pair(x, "x"), {z, "z"}})
            requireRange(value, -worldReach >> (level + 6), worldReach >> (level + 6), name);
        return readFarRegion(*opened(world), {level, x, z}, tokenOf(cancel));
    });
}

void terrane_free_far(TerraneFarRegion* region)
{
    delete static_cast<OwnedFarRegion*>(region);
}

TerraneStatus terrane_stream_open(TerraneWorld* world, const TerraneStreamOptions* options, TerraneStream** stream)
{
    return handOut(stream, "stream", [&] {
        const TerraneStreamOptions chosen = options ? copyIn(options, "options") : TerraneStreamOptions();
        const std::uint64_t budget = chosen.budget_bytes != 0 ? chosen.budget_bytes : std::uint64_t{256} << 20;
        requireRange(chosen.flags, 0, TERRANE_STREAM_BLOCKS_ONLY, "flags");
        if (budget < 1 << 20)
            throwError(ErrorCode::Invalid, "`budget_bytes` is {}, and must be at least 1 MiB", budget);
        return std::make_unique<TerraneStream>(opened(world), budget, (chosen.flags & TERRANE_STREAM_BLOCKS_ONLY) == 0);
    });
}

void terrane_stream_close(TerraneStream* stream)
{
    delete stream;
}

TerraneStatus terrane_stream_set_viewer(TerraneStream* stream, uint64_t id, const TerraneViewer* viewer)
{
    return guarded([&] {
        std::optional<Viewer> checked;
        if (viewer) {
            const TerraneViewer given = copyIn(viewer, "viewer");
            requireRange(given.x, -worldReach, worldReach, "x");
            requireRange(given.z, -worldReach, worldReach, "z");
            requireRange(given.block_distance, 0, 1024, "block_distance");
            requireRange(given.far_distance, 0, 65'536, "far_distance");
            checked = {{given.x, given.z}, given.block_distance, given.far_distance};
        }
        required(stream, "stream").setViewer(id, checked);
    });
}

TerraneUpdate* terrane_stream_next(TerraneStream* stream)
{
    TerraneUpdate* update = nullptr;
    handOut(&update, "update", [&] { return required(stream, "stream").next(); });
    return update;
}

void terrane_free_update(TerraneUpdate* update)
{
    delete static_cast<OwnedUpdate*>(update);
}

TerraneStatus terrane_stream_read_blocks(TerraneStream* stream, TerraneBox box, TerraneBlockId* blocks, size_t capacity)
{
    bool isLoaded = true;
    const TerraneStatus status =
        guarded([&] { isLoaded = required(stream, "stream").readBlocks({checkedBox(box, blocks, capacity), blocks}); });
    return isLoaded ? status : failWith(TERRANE_ERROR_NOT_LOADED, "the stream does not hold all of that box");
}

TerraneStatus terrane_stream_get_info(TerraneStream* stream, TerraneStreamInfo* info)
{
    return guarded([&] { copyOut(required(stream, "stream").info(), info, "info"); });
}

TerraneStatus terrane_luanti_open(TerraneWorld* world, const TerraneNode* nodes, size_t node_count, const char* rules,
                                  size_t rules_length, TerraneLuanti** luanti)
{
    return handOut(luanti, "luanti", [&] {
        return std::make_unique<TerraneLuanti>(
            opened(world), std::span(&required(nodes, "nodes"), node_count),
            std::string_view(rules_length > 0 ? &required(rules, "rules") : "", rules_length));
    });
}

void terrane_luanti_close(TerraneLuanti* luanti)
{
    delete luanti;
}

TerraneStatus terrane_luanti_read(TerraneLuanti* luanti, TerraneBox box, uint16_t* content_ids, uint8_t* param1,
                                  uint8_t* param2, size_t capacity, const TerraneCancel* cancel)
{
    return guarded([&] {
        required(luanti, "luanti")
            .read({checkedBox(box, content_ids, capacity), content_ids, &required(param1, "param1"),
                   &required(param2, "param2")},
                  tokenOf(cancel));
    });
}
