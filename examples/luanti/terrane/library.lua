-- Binds the few functions of terrane/runtime.h that the mod needs. No pointer and no part of the FFI leaves this file.
local ffi, path, folder, plugins = ...

ffi.cdef([[
typedef struct { int32_t min_x, min_y, min_z, max_x, max_y, max_z; } TerraneBox;
typedef struct { int32_t x, y, z; float yaw; } TerranePlace;
typedef struct { uint32_t size, kind; int32_t area[4]; const char* message; } TerraneEvent;
typedef struct {
    uint32_t size, flags, isolation, threads;
    uint64_t cache_bytes;
    const char** plugin_folders;
    const char* terrane_folder;
} TerraneOptions;
typedef struct { const char* name; uint16_t content_id; uint8_t flags, light_source; } TerraneNode;
const char* terrane_error_message(void);
int terrane_open(const char* folder, const TerraneOptions* options, void** world);
void terrane_close(void* world);
int terrane_find_spawn(void* world, TerranePlace* spawn, const void* cancel);
bool terrane_poll(void* world, TerraneEvent* event);
int terrane_luanti_open(void* world, const TerraneNode* nodes, size_t count, const char* rules, size_t length,
                        void** luanti);
void terrane_luanti_close(void* luanti);
int terrane_luanti_read(void* luanti, TerraneBox box, uint16_t* content_ids, uint8_t* param1, uint8_t* param2,
                        size_t capacity, const void* cancel);
]])

local loaded, terrane = pcall(ffi.load, path)
if not loaded then
    error("terrane: set terrane.library to the path of libterrane.so; " .. terrane, 0)
end

local function check(status)
    if status ~= 0 then
        error("terrane: " .. ffi.string(terrane.terrane_error_message()), 0)
    end
end

local handle = ffi.new("void*[1]")
local options, folders = ffi.new("TerraneOptions", ffi.sizeof("TerraneOptions")), ffi.new("const char*[2]")
folders[0], options.plugin_folders = plugins, folders
check(terrane.terrane_open(folder, options, handle))
-- The two close when the server's Lua does, after the last chunk.
local world = ffi.gc(handle[0], terrane.terrane_close)
local reader
-- Has a 1 for each content id whose node has an inventory or a form, and so must be constructed.
local needs_construction = ffi.new("uint8_t[65536]")

local library = {}

function library.spawn()
    local place = ffi.new("TerranePlace")
    check(terrane.terrane_find_spawn(world, place, nil))
    return vector.new(place.x, place.y - 0.5, -1 - place.z), place.yaw
end

-- Takes a table of node definitions by name.
function library.set_nodes(definitions, rules)
    local turnings = {facedir = 4, colorfacedir = 4, ["4dir"] = 4, wallmounted = 8, colorwallmounted = 8}
    local list = {}
    for name, node in pairs(definitions) do
        local light = (node.paramtype == "light" and 1 or 0) + (node.sunlight_propagates and 2 or 0)
        local flags = light + (turnings[node.paramtype2] or 0)
        local id = minetest.get_content_id(name)
        table.insert(list, {name, id, flags, node.light_source or 0})
        needs_construction[id] = node.on_construct and (node.on_metadata_inventory_put or node.on_receive_fields) and 1 or 0
    end
    check(terrane.terrane_luanti_open(world, ffi.new("TerraneNode[?]", #list, list), #list, rules, #rules, handle))
    reader = ffi.gc(handle[0], terrane.terrane_luanti_close)
end

local capacity, ids, param1, param2 = 0

-- Reads the nodes from `low` to `high` into three tables, at their indices in a VoxelArea. Returns whether any is not
-- sunlit air, whether any is turned, and the indices of those to construct.
function library.read(low, high, area, id_table, param1_table, param2_table)
    local volume = (high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1)
    if volume > capacity then
        ids, param1, param2 = ffi.new("uint16_t[?]", volume), ffi.new("uint8_t[?]", volume), ffi.new("uint8_t[?]", volume)
        capacity = volume
    end
    local box = ffi.new("TerraneBox", low.x, low.y, low.z, high.x, high.y, high.z)
    check(terrane.terrane_luanti_read(reader, box, ids, param1, param2, capacity, nil))
    local bor, bxor, air = bit.bor, bit.bxor, minetest.CONTENT_AIR
    local id_array, param1_array, param2_array = ids, param1, param2
    local from, content, turns, unconstructed = 0, 0, 0, {}
    for z = low.z, high.z do
        for y = low.y, high.y do
            for to = area:index(low.x, y, z), area:index(high.x, y, z) do
                local id, light, turn = id_array[from], param1_array[from], param2_array[from]
                id_table[to], param1_table[to], param2_table[to] = id, light, turn
                content, turns = bor(content, bxor(id, air), bxor(light, 15)), bor(turns, turn)
                if needs_construction[id] ~= 0 then
                    table.insert(unconstructed, to)
                end
                from = from + 1
            end
        end
    end
    return content ~= 0, turns ~= 0, unconstructed
end

function library.log_warnings()
    local event = ffi.new("TerraneEvent", ffi.sizeof("TerraneEvent"))
    while terrane.terrane_poll(world, event) do
        minetest.log("warning", "terrane: " .. ffi.string(event.message))
    end
end

return library
