-- A script that calls every function that editing adds to the Lua API.
return {
    description = "Builds a farm.",
    settings = { { key = "post", type = "block", default = "oak_fence" }, { key = "spacing", default = 9, min = 4, max = 50 } },
    run = function(world)
        local box = world.selection
        world:run("layer.add", { name = world.args[1] })
        world:use_layer(world:layers()[#world:layers()])
        local xs, zs = world:scatter("posts", world.settings.spacing):within(box.x0, box.z0, box.x1, box.z1)
        for at, x in ipairs(xs) do
            local z = zs[at]
            local ground = world:ground(x, z)
            if ground and not world:water(x, z) and world:biome_at(x, z):find("^minecraft:") then
                world:fill(x, ground + 1, z, x + 1, ground + 2, z, world.settings.post)
                world:set(x, math.min(world:top(x, z) + 1, world.max_y), z, "lantern")
                if world:get(x, ground, z) == world:block("grass_block") then world:set(x, ground, z, "podzol") end
            end
            world:progress(at / #xs)
        end
        world:use_layer()
        world:set(box.x0, world.min_y, box.z0, "gold_block")

        local road = world:run("edit.road", { at = { box.x0, box.z0 }, through = { { 0, 10 }, { box.x1, box.z1 } }, width = 3 })
        world:run("feature.set", { id = road.id, width = 5 })
        world:run("layer.add", { name = "Huts", kind = "scatter", object = { "hut.nbt:2" }, spacing = 30, where = "slope < 30" })
        world:run("edit.place", { at = { 4, 150, 4 }, block = "oak_stairs", facing = "east" })
        world:run("import", { file = "hut.nbt", at = { 20, 150, 20 }, centred = true, rotate = 90, no_air = true, anchor = true })
        local filled = world:run("edit.fill", { box = { 0, box.y1, 0, 3, box.y1, 3 }, block = "50% stone, 50% tuff" })
        world:run("selection.delete", { box = { 0, box.y1, 0, 1, box.y1, 1 } })
        world:run("selection.restore", { box = { 3, box.y1, 3, 3, box.y1, 3 } })
        world:run("selection.anchor", { box = { 0, box.y1, 0, 3, box.y1, 3 } })
        world:run("selection.release", { box = { 0, box.y1, 0, 3, box.y1, 3 } })
        world:warn("filled " .. filled.changed)
        print(box.y0)
    end,
}
