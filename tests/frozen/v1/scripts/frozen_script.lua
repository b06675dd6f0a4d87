-- A generator that calls every function of the Lua API.
local generator = {
    id = "frozen_script", name = "Script", version = 1, description = "Hills with towers.", guide_reach = 16,
    settings = {
        { key = "height", label = "Height", help = "Of the hills", default = 22.5, min = 0, max = 40 },
        { key = "base", type = "integer", default = 64, min = 40, max = 100 },
        { key = "towers", default = true },
        { key = "rock", default = "tuff", choices = { "tuff", "basalt" } },
        { key = "top", type = "block", default = "moss_block" },
        { key = "motto", default = "carry on" },
    },
}

function generator.create(world)
    local settings = world.settings
    local rock, top, water = world:block(settings.rock), world:block(settings.top), world:block("water")
    local leaves = world:block("frozen:leaves", {
        colour = 0x336622, form = "cutout", pattern = "leaves", emission = 2, tinted = true, vegetation = true })
    world:biome("minecraft:plains")
    local moor, dice = world:biome("frozen:moor", 0x806040), world:random("towers")
    local hills = world:noise("hills", { wavelength = 80, octaves = 3, gain = 0.4, lacunarity = 2.5 })
    local ridges = world:noise("ridges", { wavelength = 50, ridged = true, kind = "gradient" })
    local cells = world:noise("cells", { kind = "cell_distance" })
    local edges, values = world:noise("edges", { kind = "cell_edge" }), world:noise("values", { kind = "cell_value" })
    local base = math.min(math.max(settings.base, world.min_y), world.max_y) + string.len(settings.motto) - 8

    local function fill(tile)
        tile:progress()
        local xs, zs = hills:warp(12, tile:points())
        local depths = tile:sample(cells)
        local heights = hills:erode(xs, zs, depths, hills:slope(xs, zs))
        local crests, solid = ridges:sample(xs, zs), edges:sample3(xs, depths, zs)
        local levels = values:levels(xs, zs, { 0, 300 })
        tile:layers(tile.min_y, 0, rock)
        for column = 1, tile.columns do
            if tile:cancelled() then return end
            local shape = heights[column] + (crests[column] + solid[column] + levels[2][column]) / 4
            local ground, guide = tile:steer(column, base + settings.height * shape), tile:guide(column)
            tile:fill(column, 1, math.min(ground, tile.max_y), rock)
            tile:set(column, ground, guide.surface or top)
            tile:replace(column, ground, base, 0, water)
            if guide.trees > 0 and tile:holds(column, ground + 1, 0) then tile:set(column, ground + 1, leaves) end
            tile:biome(column, guide.biome or moor, 0x709040)
            tile:canopy(column, leaves, 2, 10)
        end
        if settings.towers and tile.step == 1 and not tile.surface_only then
            local x, z = tile.x + bit.band(math.floor(dice(tile.x, tile.z) * 99), 15), tile.z + dice(tile.x, tile.z, 2) * 20
            local guide = tile:guides({ x - 16 }, { z })[1]
            tile:box(x, 30, z, x + 2, guide.keep * 110 + guide.lift, z + 2, rock)
        end
    end

    return fill, function() return 21, -34, 270 end
end

return generator
