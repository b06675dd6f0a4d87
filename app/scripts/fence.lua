return {
    description = "Runs a fence around the selection, on the ground, with a lit post at intervals. It stops at water.",
    settings = {
        { key = "fence", label = "Fence", type = "block", default = "oak_fence" },
        { key = "post", label = "Posts", type = "block", default = "oak_log" },
        { key = "spacing", label = "Spacing", type = "integer", default = 8, min = 2, max = 100, help = "Of the posts, in metres." },
        { key = "lanterns", label = "Lanterns", default = true },
    },
    run = function(world)
        local box, settings = world.selection or error("select the land to fence in first", 0), world.settings
        local ring = {}
        for x = box.x0, box.x1 - 1 do ring[#ring + 1] = { x, box.z0, x - box.x0 } end
        for z = box.z0, box.z1 - 1 do ring[#ring + 1] = { box.x1, z, z - box.z0 } end
        for x = box.x1, box.x0 + 1, -1 do ring[#ring + 1] = { x, box.z1, box.x1 - x } end
        for z = box.z1, box.z0 + 1, -1 do ring[#ring + 1] = { box.x0, z, box.z1 - z } end

        local function dryGround(at)
            local place = ring[(at - 1) % #ring + 1]
            return not world:water(place[1], place[2]) and world:ground(place[1], place[2]) or nil
        end

        for at, place in ipairs(ring) do
            world:progress(at / #ring)
            local x, z, ground = place[1], place[2], dryGround(at)
            if ground then
                -- On a slope it rises to meet its neighbours, so that it has no gaps.
                local top = math.min(math.max(ground, dryGround(at - 1) or ground, dryGround(at + 1) or ground), ground + 3) + 1
                if place[3] % settings.spacing ~= 0 then
                    world:fill(x, ground + 1, z, x, top, z, settings.fence)
                else
                    world:fill(x, ground + 1, z, x, top + 1, z, settings.post)
                    if settings.lanterns then world:set(x, top + 2, z, "lantern") end
                end
            end
        end
    end,
}
