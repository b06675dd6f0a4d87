-- A project that calls every function that the Lua API gained after v1.
local land, features = require "land", require "features"

local generator = {
    id = "frozen_project", name = "Project", version = 1,
    settings = {
        { key = "height", default = 30, min = 0, max = 60, advanced = true },
        { key = "picture", type = "file", patterns = { "*.png" } },
    },
}

function generator.create(world)
    world:propose_height(-32, 223)
    world:progress(0.5)
    world:warn("it is frozen")
    local shape, decorate = land(world), features(world)
    local rock, moss = world:block(world:read("data/rock.txt")), world:block("moss_block")
    local zones = world:image("data/zones.png", { colours = true })
    local choose = world:climate {
        { { biome = world:biome("minecraft:plains"), top = world:block("grass_block") }, { 0, 75 }, { -1, 1 } },
        { { biome = world:biome("minecraft:snowy_slopes"), top = world:block("snow_block") }, { 80, 999 }, 0.3 },
    }
    local cave, hollows = world:biome("minecraft:lush_caves"), world:noise("hollows", { wavelength = 30 })
    local field, dice = world:field("hollows", -1, 1), world:random("moss")

    return function(tile)
        local xs, zs = tile:points()
        local solid, tops, chances = shape(xs, zs), {}, dice(xs, zs, 1)
        for column, zone in ipairs(choose(solid:tops(), tile:sample(hollows))) do
            tile:biome(column, zone.biome)
            tops[column] = zones:sample(xs[column] / 8, zs[column] / 8) == 0xff0000 and moss or zone.top
            chances[column] = 20 + 4 * chances[column]
        end
        tile:fill_mask(solid, rock)
        tile:fill_mask(solid:skin(2), tops, rock)
        tile:fill_columns(18, chances, moss, rock)

        local caves = world:density(xs, zs, -20, 10, { cell_width = 8, cell_height = 4 }):add(hollows)
        if tile:wants(field) then tile:show(field, caves:at(0)) end
        local open = caves:above(0.2)
        tile:fill_mask(open, 0)
        for column = 1, tile.columns do
            for _, run in ipairs(open:runs(column)) do
                tile:fill_biome(column, run[1], run[2], cave)
                if tile:get(column, run[1] - 1) == rock then tile:set(column, run[1] - 1, moss) end
            end
        end
        decorate(tile, shape)
    end
end

return generator
