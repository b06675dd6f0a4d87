-- Chooses a biome from the height of the ground, the warmth there, and the rainfall.
return function(world)
    local heat = world:noise("heat", { wavelength = 2600, octaves = 5, gain = 0.55 })
    local rain = world:noise("rain", { wavelength = 900, octaves = 4, gain = 0.6 })

    local function biome(id, tint, top, soil, tree, trees)
        return {
            number = world:biome("minecraft:" .. id, tint), top = world:block(top), soil = world:block(soil),
            tree = tree, trees = trees or 0,
        }
    end

    local any, dry = { -math.huge, math.huge }, { 65, math.huge }
    local choose = world:climate {
        { biome("plains", 0x8fb558, "grass_block", "dirt", "oak", 0.02), dry, { -0.1, 9 }, { -9, 0 } },
        { biome("forest", 0x6fa84c, "grass_block", "dirt", "oak", 0.8), dry, { -0.1, 9 }, any },
        { biome("taiga", 0x6f9c68, "grass_block", "dirt", "spruce", 0.6), dry, { -0.42, -0.1 }, any },
        { biome("stony_peaks", 0x8a9c78, "stone", "stone"), dry, { -0.62, -0.42 }, any },
        { biome("snowy_slopes", 0x80b497, "snow_block", "stone"), dry, any, any },
        { biome("beach", 0x91bd59, "sand", "sand"), { 60, 64 }, any, any },
        { biome("ocean", 0x8eb971, "gravel", "gravel"), any, any, any },
    }

    return {
        at = function(xs, zs, grounds)
            local warmth, rainfall = heat:sample(xs, zs), rain:sample(xs, zs)
            for at = 1, #xs do warmth[at] = 0.6 * warmth[at] - (grounds[at] - 90) / 240 end
            return choose(grounds, warmth, rainfall), warmth, rainfall
        end,
    }
end
