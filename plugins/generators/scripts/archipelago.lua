local generator = {
    id = "archipelago", name = "Archipelago", version = 2, guide_reach = 24,
    description = "Steep green islands in shallow lagoons.",
    settings = {
        { key = "height", label = "Height", default = 170, min = 10, max = 250, help = "Of the highest peaks, in metres." },
        { key = "land", label = "Land", default = 0.35, min = 0, max = 1, help = "From scattered cays to a maze of straits." },
        { key = "palms", label = "Palms", default = true, help = "Trees on the lower slopes." },
    },
}

local floor, min, max, abs, sqrt = math.floor, math.min, math.max, math.abs, math.sqrt
local function ramp(from, to, value) return max(0, min(1, (value - from) / (to - from))) end
local plot = 7
-- Version 1 has no reach, and follows no guides.
local untouched = { keep = 1, lift = 0, trees = 0 }
local guided = generator.guide_reach

function generator.create(world)
    local settings, dice = world.settings, world:random("palms")
    local sea = max(62, world.min_y + 36)
    local islands = world:noise("islands", { wavelength = 1250, octaves = 6, gain = 0.46 })
    local gullies = world:noise("gullies", { wavelength = 150, octaves = 4 })
    local stone, sand, grass = world:block("tuff"), world:block("sand"), world:block("grass_block")
    local water, log, leaves = world:block("water"), world:block("jungle_log"), world:block("jungle_leaves")
    local ocean, jungle = world:biome("minecraft:warm_ocean"), world:biome("minecraft:jungle", 0x62b244)

    -- The ground's y and its steepness at any places.
    local function survey(xs, zs)
        local heights, slopesX, slopesZ = islands:slope(xs, zs)
        local depths = {}
        for at, value in ipairs(heights) do
            local inland = value - 0.28 + 0.5 * settings.land
            local hill = max(inland - 0.025, 0) / 0.3
            local lagoon = 3.4 * ramp(0, -0.09, inland) - 2.6 * ramp(0.025, 0, abs(inland + 0.14)) + 30 * ramp(-0.15, -0.35, inland)
            heights[at] = sea + 3 * ramp(0, 0.03, inland) - lagoon + settings.height * 1.25 * hill / (1 + 0.55 * hill)
            local gain = hill > 0 and settings.height * 4 / (1 + hill) or 0
            slopesX[at], slopesZ[at], depths[at] = slopesX[at] * gain, slopesZ[at] * gain, 0.12 * settings.height * min(hill * 2.5, 1)
        end
        heights, slopesX, slopesZ = gullies:erode(xs, zs, depths, heights, slopesX, slopesZ)
        local steepness = {}
        for at, height in ipairs(heights) do
            heights[at], steepness[at] = floor(height), sqrt(slopesX[at] * slopesX[at] + slopesZ[at] * slopesZ[at])
        end
        return heights, steepness
    end

    -- Returns the ground's y, its steepness and the chance of a palm, as the user's landscape has them.
    local function follow(guide, ground, steepness)
        ground, steepness = floor(guide.keep * (ground + 0.5) + guide.lift), guide.keep * steepness
        local chance = settings.palms and 0.85 * ramp(sea + 90, sea + 15, ground) * ramp(1.4, 0.7, steepness) or 0
        chance = chance + guide.trees * (guide.trees < 0 and chance or 0.85 - chance)
        return ground, steepness, ground > sea + 1 and chance or 0
    end

    -- Every palm that could reach the tile is drawn, and the tile keeps its own part.
    local function plantPalms(tile)
        local xs, zs, width = {}, {}, 32 * tile.step
        for z = floor(tile.z / plot) - 1, floor((tile.z + width) / plot) + 1 do
            for x = floor(tile.x / plot) - 1, floor((tile.x + width) / plot) + 1 do
                xs[#xs + 1], zs[#zs + 1] = floor((x + dice(x, z, 1)) * plot), floor((z + dice(x, z, 2)) * plot)
            end
        end
        local grounds, steepness = survey(xs, zs)
        local guides = guided and tile:guides(xs, zs) or {}
        for at, x in ipairs(xs) do
            local z, ground, _, chance = zs[at], follow(guides[at] or untouched, grounds[at], steepness[at])
            if dice(x, z) < chance then
                local top = ground + 6 + floor(5 * dice(x, z, 3))
                tile:box(x - 1, top + 1, z - 1, x + 1, top + 1, z + 1, leaves)
                for reach = 2, 4 do
                    local y = top + 3 - reach
                    for _, way in ipairs { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
                        local frondX, frondZ = x + way[1] * reach, z + way[2] * reach
                        tile:box(frondX, y, frondZ, frondX, min(y + 1, top + 1), frondZ, leaves)
                    end
                end
                tile:box(x, ground + 1, z, x, top, z, log)
            end
        end
    end

    local function fill(tile)
        local grounds, steepness = survey(tile:points())
        if tile.step <= 4 then plantPalms(tile) end
        for column = 1, tile.columns do
            local ground, steep, chance = follow(guided and tile:guide(column) or untouched, grounds[column], steepness[column])
            tile:fill(column, tile.min_y, ground, stone)
            tile:fill(column, ground + 1, sea, water)
            if ground <= sea + 2 then
                tile:fill(column, ground - 2, ground, sand)
            elseif steep < 1.7 then
                tile:set(column, ground, grass)
            end
            tile:biome(column, ground < sea and ocean or jungle)
            tile:canopy(column, leaves, 9, 45 * chance)
        end
    end

    -- In the lagoon of the first high island north of the origin.
    local function spawn()
        local xs, zs = {}, {}
        for at = 1, 4000 do xs[at], zs[at] = 0, -16 * at end
        local grounds = survey(xs, zs)
        for at = 1, #grounds - 30 do
            if max(grounds[at], grounds[at + 8]) < sea and grounds[at + 30] > sea + settings.height / 2 then
                return 0, zs[at], 0
            end
        end
        return 0, 0
    end

    return fill, spawn
end

return generator
