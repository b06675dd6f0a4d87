-- A mod that reports what the server holds in a box, and how that differs from the light that it computes itself.
local folder = minetest.get_worldpath()
local job = minetest.parse_json(io.open(folder .. "/job.json"):read("*a"))
local low, high = vector.new(unpack(job.low)), vector.new(unpack(job.high))
local outer_low, outer_high = vector.subtract(low, 16), vector.add(high, 16)

local function report()
    local manipulator = VoxelManip(outer_low, outer_high)
    local first, last = manipulator:get_emerged_area()
    local area = VoxelArea:new({MinEdge = first, MaxEdge = last})
    local ids, light, param2 = manipulator:get_data(), manipulator:get_light_data(), manipulator:get_param2_data()
    manipulator:write_to_map(true) -- This discards the light, and computes it anew.
    local computed = VoxelManip(outer_low, outer_high):get_light_data()

    local result = {names = {}, unknown = {}, wrong_light = {}, levels = {}, inventories = {}, registered = {}}
    local file, nodes = io.open(folder .. "/nodes.bin", "wb"), {}
    for index in area:iterp(low, high) do
        local id = ids[index]
        if not nodes[id] then
            local name = minetest.get_name_from_content_id(id)
            result.names[tostring(id)] = name
            nodes[id] = minetest.registered_nodes[name] or table.insert(result.unknown, name) or {}
        end
        file:write(string.char(id % 256, math.floor(id / 256), param2[index]))
        if nodes[id].paramtype == "light" then
            result.levels[tostring(light[index])] = true
            if light[index] ~= computed[index] and #result.wrong_light < 20 then
                table.insert(result.wrong_light, ("%s at %s has %x, not %x"):format(
                    nodes[id].name, minetest.pos_to_string(area:position(index)), light[index], computed[index]))
            end
        end
    end
    file:close()

    for _, position in ipairs(job.chests or {}) do
        table.insert(result.inventories, minetest.get_meta(vector.new(unpack(position))):get_inventory():get_size("main"))
    end
    for name in pairs(minetest.registered_nodes) do
        table.insert(result.registered, name)
    end
    -- No client connects, so a stand-in takes the place of a player.
    local player = {set_pos = function(_, feet) result.spawn = {feet.x, feet.y, feet.z} end, set_look_horizontal = function() end}
    minetest.registered_on_respawnplayers[1](player)
    minetest.safe_file_write(folder .. "/result.json", minetest.write_json(result))
    minetest.request_shutdown()
end

minetest.after(0, minetest.emerge_area, outer_low, outer_high, function(_, _, remaining)
    if remaining > 0 then
        return
    end
    -- The map around a player is active, which is when an export's chests are set up.
    for _, position in ipairs(job.chests or {}) do
        minetest.forceload_block(vector.new(unpack(position)), true)
    end
    minetest.after(job.chests and 2.5 or 0, report)
end)
