-- Trees, which stand whole across tiles because every tile asks about the same scattered places.
local function oak(log, leaves, tall)
    return {
        { -2, tall - 2, -1, 2, tall, 1, leaves }, { -1, tall - 2, -2, 1, tall, 2, leaves },
        { -1, tall + 1, -1, 1, tall + 1, 0, leaves }, { 0, 0, 0, 0, tall - 1, 0, log },
    }
end

local function spruce(log, leaves, tall)
    local boxes = { { 0, tall, 0, 0, tall + 3, 0, leaves } }
    for y = 2, tall + 1 do
        local radius = (y % 2 == 0 and y < tall - 1) and 2 or 1
        boxes[#boxes + 1] = { -radius, y, 1 - radius, radius, y, radius - 1, leaves }
        boxes[#boxes + 1] = { 1 - radius, y, -radius, radius - 1, y, radius, leaves }
    end
    boxes[#boxes + 1] = { 0, 0, 0, 0, tall, 0, log }
    return boxes
end

return function(world, land, biomes)
    local places, dice, share = world:scatter("trees", 5), world:random("trees"), world.settings.trees
    local kinds = {}
    for _, kind in ipairs { { "oak", oak }, { "spruce", spruce } } do
        local log, leaves = world:block(kind[1] .. "_log"), world:block(kind[1] .. "_leaves")
        kinds[kind[1]] = { leaves = leaves }
        for size = 1, 3 do kinds[kind[1]][size] = world:object(kind[2](log, leaves, 4 + size)) end
    end

    local function chanceOf(biome, guide)
        local usual, wanted = biome.trees * share, guide and guide.trees or 0
        return usual + wanted * (wanted < 0 and usual or 1 - usual)
    end

    return function(tile, chosen)
        local guided = tile:guided()
        for column, biome in ipairs(chosen) do
            if biome.tree then
                local cover = 55 * chanceOf(biome, guided and tile:guide(column))
                tile:canopy(column, kinds[biome.tree].leaves, 8, cover)
            end
        end
        if tile.step > 4 then return end
        local xs, zs = tile:near(places, 2)
        local grounds, luck, guides = land.shape(xs, zs, tile):tops(), dice(xs, zs), guided and tile:guides(xs, zs)
        for at, biome in ipairs((biomes.at(xs, zs, grounds))) do
            if biome.tree and luck[at] < chanceOf(biome, guides and guides[at]) then
                local tree = kinds[biome.tree][1 + math.floor(3 * dice(xs[at], zs[at], 1))]
                tile:place(tree, xs[at], grounds[at] + 1, zs[at], { turns = 4 * dice(xs[at], zs[at], 2) })
            end
        end
    end
end
