local generator = {
    id = "mesas", name = "Mesas", version = 2, guide_reach = 0,
    description = "Banded buttes and canyons in a red desert.",
    settings = {
        { key = "height", label = "Height", default = 180, min = 20, max = 240, help = "Of the highest mesas, in metres." },
        { key = "tiers", label = "Tiers", type = "integer", default = 3, min = 1, max = 8, help = "Cliffs, one above another." },
        { key = "cover", label = "Cover", default = 0.4, min = 0, max = 1, help = "From lone buttes to a plateau with canyons." },
    },
}

local floor, min, max, abs = math.floor, math.min, math.max, math.abs
local function ramp(from, to, value) return max(0, min(1, (value - from) / (to - from))) end

function generator.create(world)
    local settings, dice = world.settings, world:random("dice")
    local plain = max(64, world.min_y + 9)
    local bend = world:noise("bend", { wavelength = 260, octaves = 5 })
    local plateaus = world:noise("plateaus", { wavelength = 900, octaves = 5, gain = 0.42 })
    local rivers = world:noise("rivers", { wavelength = 5200, octaves = 4, gain = 0.42 })
    local dunes = world:noise("dunes", { wavelength = 90, octaves = 3 })
    local sand, grass, water = world:block("red_sand"), world:block("grass_block"), world:block("water")
    local cactus, bush = world:block("cactus"), world:block("dead_bush")
    local pale = world:block("mesas:dust", { colour = 0xcf9a62, pattern = "fine" })
    local desert, oasis = world:biome("minecraft:badlands", 0xa8a858), world:biome("minecraft:river", 0x8fae4e)

    -- The same bands of rock run through every cliff.
    local rocks = { "terracotta", "red_sandstone", "orange_terracotta", "terracotta", "red_terracotta", "sandstone" }
    local foot = 0.26 - 0.6 * settings.cover
    local bands, y = {}, plain - 8
    while y <= max(world.max_y, plain) do
        local thickness = 2 + floor(7 * dice(y, 0))
        bands[#bands + 1] = { y, y + thickness - 1, world:block(rocks[1 + floor(#rocks * dice(y, 1))]) }
        y = y + thickness
    end

    return function(tile)
        local xs, zs = tile:points()
        local bentX, bentZ = bend:warp(110, xs, zs)
        local mass, river, dune = plateaus:sample(bentX, bentZ), rivers:sample(bentX, bentZ), tile:sample(dunes)
        tile:layers(tile.min_y, plain - 9, bands[1][3])
        -- Version 1 has no reach, and follows no guides.
        local guided = generator.guide_reach
        for column = 1, tile.columns do
            local bank = abs(river[column])
            local rise = min(ramp(foot, foot + 0.3, mass[column]), ramp(0.012, 0.09, bank))
            -- Each tier is a bench, a slope of scree, and then a cliff.
            local tier, part = math.modf(rise * settings.tiers)
            local scree, cliff = ramp(0.15, 0.72, part), ramp(0.72, 0.78, part)
            local height = (tier + 0.4 * scree * scree + 0.6 * cliff) / settings.tiers * settings.height
            local own = plain + height + (2 + 2 * dune[column]) * ramp(0.004, 0.03, bank) - 4 * ramp(0.007, 0.002, bank)
            local ground = floor(guided and tile:steer(column, own) or own)
            for _, band in ipairs(bands) do
                if band[1] > ground then break end
                tile:fill(column, band[1], min(band[2], ground), band[3])
            end

            local green = bank < 0.013 + 0.012 * dune[column] and height < 1 and ground < own + 3
            tile:biome(column, green and oasis or desert)
            if ground < plain - 1 then
                tile:fill(column, ground + 1, plain - 1, water)
            elseif green then
                tile:set(column, ground, grass)
            elseif part < 0.4 or part > 0.8 then
                local luck = dice(xs[column], zs[column], 1)
                local wash = height < 1 and mass[column] + 0.2 * dune[column] + 0.04 * luck < foot - 0.1
                tile:set(column, ground, wash and pale or sand)
                if guided and luck < 0.012 then
                    local trees = tile:guide(column).trees
                    luck = luck / (1 + trees * (trees > 0 and 9 or 1))
                end
                if luck < 0.0012 then
                    tile:fill(column, ground + 1, ground + 2 + luck * 3000, cactus)
                elseif luck < 0.012 then
                    tile:set(column, ground + 1, bush)
                end
            end
        end
    end
end

return generator
