-- Ruined towers, some hundreds of metres apart.
local function tower(world)
    local dice = world:random("decay")
    local stones = { world:block("stone_bricks"), world:block("mossy_stone_bricks"), world:block("cracked_stone_bricks") }
    local boxes = { { -4, 0, -4, 4, 0, 4, world:block("cobblestone") } }
    for x = -4, 4 do
        for z = -4, 4 do
            local isWall = math.max(math.abs(x), math.abs(z)) == 4
            for y = 1, isWall and 11 + x + 0.5 * z + 3 * dice(x, z) or 0 do
                boxes[#boxes + 1] = { x, y, z, x, y, z, stones[1 + math.floor(3 * dice(x, z, y))] }
            end
        end
    end
    boxes[#boxes + 1] = { -4, 1, -1, -4, 3, 1, 0 } -- the doorway
    boxes[#boxes + 1] = { 0, 5, -4, 0, 6, 4, 0 } -- two windows
    return world:object(boxes)
end

return function(world, land)
    local ruin, sites, dice, ruins = tower(world), world:scatter("ruins", 420), world:random("ruins"), {}

    function ruins.build(tile)
        if tile.step > 128 then return end
        local xs, zs = tile:near(sites, ruin.reach)
        for at, ground in ipairs(land.shape(xs, zs, tile):tops()) do
            if ground > land.sea + 2 then
                tile:place(ruin, xs[at], ground + 1, zs[at], { turns = 4 * dice(xs[at], zs[at]), rooted = true })
            end
        end
    end

    -- Starts beside the nearest tower that stands a little above the sea.
    function ruins.spawn()
        local xs, zs = sites:within(-8000, -8000, 8000, 8000)
        local x, z, least = 0, 0, math.huge
        for at, ground in ipairs(land.shape(xs, zs):tops()) do
            local distance = math.abs(xs[at]) + math.abs(zs[at])
            if ground > 90 and ground < 120 and distance < least then x, z, least = xs[at], zs[at], distance end
        end
        return x - 40, z, 90
    end

    return ruins
end
