-- Makes a Terrane world the server's map generator. docs/luanti.md says how to set it up.
local insecure = minetest.request_insecure_environment()
if not insecure then
    error("terrane: add terrane to secure.trusted_mods in minetest.conf, so that it may load libterrane", 0)
end
if not rawget(_G, "jit") then
    error("terrane: this build of Luanti lacks LuaJIT, which loads libterrane", 0)
end

local world_path = minetest.get_worldpath()

-- Returns a path from minetest.conf, or from world.mt if `may_be_local`, or nil. It may start from the world's folder.
local function path_setting(name, may_be_local)
    local path = may_be_local and Settings(world_path .. "/world.mt"):get(name) or minetest.settings:get(name) or ""
    return path ~= "" and (path:sub(1, 1) == "/" and path or world_path .. "/" .. path) or nil
end

-- Only minetest.conf may name code to load, so that a world from someone else brings none.
local library = assert(loadfile(minetest.get_modpath("terrane") .. "/library.lua"))(
    insecure.require("ffi"),
    path_setting("terrane.library") or "libterrane.so.1",
    path_setting("terrane.world", true) or error("terrane: name a Terrane world with terrane.world, in world.mt", 0),
    path_setting("terrane.plugins"))

-- The server then fills each chunk with sunlit air, and leaves the rest to us.
minetest.set_mapgen_setting("mg_name", "singlenode", true)
minetest.set_mapgen_setting("mg_flags", "light", true)

minetest.register_on_mods_loaded(function()
    local definitions = {}
    for name, node in pairs(minetest.registered_nodes) do
        definitions[name] = node
    end
    for alias, name in pairs(minetest.registered_aliases) do
        definitions[alias] = rawget(minetest.registered_nodes, name)
    end
    definitions.ignore = nil
    local file, rules = io.open(world_path .. "/terrane_nodes.txt", "rb"), nil
    if file then
        rules = file:read("*a")
        file:close()
    end
    library.set_nodes(definitions, rules or "")
    library.log_warnings()
end)

-- The server stores a chunk even if making it fails. So such chunks are noted, and deleted when it next starts.
local unfinished_path = world_path .. "/terrane_unfinished.txt"
minetest.after(0, function()
    local file = io.open(unfinished_path)
    if file then
        for line in file:lines() do
            minetest.delete_area(minetest.string_to_area(line))
        end
        file:close()
        os.remove(unfinished_path)
    end
end)

local ids, param1, param2 = {}, {}, {}

local function generate(low, high)
    local manipulator, outer_low, outer_high = minetest.get_mapgen_object("voxelmanip")
    local area = VoxelArea:new({MinEdge = outer_low, MaxEdge = outer_high})
    -- Ignored nodes are not written, so the margin around the chunk stays as it is without being read.
    for index = #ids + 1, area:getVolume() do
        ids[index], param1[index], param2[index] = minetest.CONTENT_IGNORE, 0, 0
    end
    local succeeded, has_content, has_turns, unconstructed = pcall(library.read, low, high, area, ids, param1, param2)
    library.log_warnings()
    if not succeeded then
        local file = assert(io.open(unfinished_path, "a"))
        file:write(minetest.pos_to_string(low), " ", minetest.pos_to_string(high), "\n")
        file:close()
        error(has_content, 0) -- After a failure, that is the message.
    elseif not has_content then
        return
    end
    manipulator:set_data(ids)
    manipulator:set_light_data(param1)
    if has_turns then
        manipulator:set_param2_data(param2)
    end
    manipulator:write_to_map()
    for _, index in ipairs(unconstructed) do
        minetest.registered_nodes[minetest.get_name_from_content_id(ids[index])].on_construct(area:position(index))
    end
end

local function place(player)
    local feet, yaw = library.spawn()
    player:set_pos(feet)
    player:set_look_horizontal(math.rad(-yaw))
    return true
end

-- These go first, so that other mods can decorate the land, and a bed can still move the player.
local function register_first(register, list, callback)
    register(callback)
    table.insert(list, 1, table.remove(list))
end
register_first(minetest.register_on_generated, minetest.registered_on_generateds, generate)
if not minetest.setting_get_pos("static_spawnpoint") then
    register_first(minetest.register_on_newplayer, minetest.registered_on_newplayers, place)
    register_first(minetest.register_on_respawnplayer, minetest.registered_on_respawnplayers, place)
end
