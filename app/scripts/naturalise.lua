return {
    description = "Gives the stone, dirt and grass in the selection a natural top: turf, then soil, then rock.",
    settings = {
        { key = "turf", label = "Turf", type = "block", default = "grass_block" },
        { key = "soil", label = "Soil", type = "block", default = "dirt" },
        { key = "depth", label = "Depth", type = "integer", default = 3, min = 0, max = 32, help = "Of the soil, in metres." },
    },
    run = function(world)
        local box, settings = world.selection or error("select the land to change first", 0), world.settings
        local turf, soil, rock = settings.turf, settings.soil, "stone"
        local earth = { turf, soil, rock, "grass_block", "dirt" }

        local function naturalise(x, z)
            -- The count starts above the selection, whose top may be underground.
            local depth, isWet = 0, false
            for y = world:top(x, z) or box.y0 - 1, box.y0, -1 do
                if world:is(x, y, z, earth) then
                    local wanted = depth == 0 and not isWet and turf or depth <= settings.depth and soil or rock
                    if y <= box.y1 and not world:is(x, y, z, wanted) then world:set(x, y, z, wanted) end
                    depth = depth + 1
                elseif world:is(x, y, z, "water") then
                    isWet = true
                end
            end
        end

        for x = box.x0, box.x1 do
            world:progress((x - box.x0) / (box.x1 - box.x0 + 1))
            for z = box.z0, box.z1 do naturalise(x, z) end
        end
    end,
}
