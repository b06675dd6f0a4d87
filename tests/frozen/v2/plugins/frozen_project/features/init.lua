return function(world)
    local hut = world:object(world:files("data/huts")[1])
    local tree = world:object { { -2, 3, -1, 2, 5, 1, world:block("oak_leaves") }, { 0, 0, 0, 0, 4, 0, world:block("oak_log") } }
    local huts, trees = world:scatter("huts", 40), world:scatter("trees", 12)

    return function(tile, shape)
        if tile.step > 4 then return end
        local xs, zs = tile:near(trees, tree.reach)
        for at, y in ipairs(shape(xs, zs):tops()) do tile:place(tree, xs[at], y + 1, zs[at]) end
        local width = 32 * tile.step
        xs, zs = huts:within(tile.x - hut.reach, tile.z - hut.reach, tile.x + width + hut.reach, tile.z + width + hut.reach)
        for at, y in ipairs(shape(xs, zs):tops()) do
            tile:place(hut, xs[at], y + hut.height, zs[at], { turns = math.floor(xs[at]) % 4, mirrored = zs[at] > 0, rooted = true })
        end
    end
end
