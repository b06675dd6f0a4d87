-- Caverns, with a biome of their own and moss on their floors.
return function(world)
    local hollows = world:noise("hollows", { wavelength = 90, octaves = 3 })
    local bend = world:noise("bend", { wavelength = 50 })
    local moss, lush = world:block("moss_block"), world:biome("minecraft:lush_caves", 0x5fbf3f)
    local roof = 8

    -- The caves stay below `floors`, so that far tiles can leave them out and still show the same ground.
    return function(tile, xs, zs, floors)
        local ceilings = {}
        for column = 1, tile.columns do ceilings[column] = floors[column] - roof end
        local caves = world:density(xs, zs, tile.min_y + 5, ceilings):warp(bend, 25):add(hollows):above(0.24)
        tile:fill_mask(caves, 0)
        for column = 1, tile.columns do
            for _, run in ipairs(caves:runs(column)) do
                tile:set(column, run[1] - 1, moss)
                tile:fill_biome(column, run[1] - 1, run[2], lush)
            end
        end
    end
end
