local makeLand, makeBiomes, makeCaves = require "land", require "biomes", require "caves"
local makeWoods, makeRuins = require "features.woods", require "features.ruins"

local generator = {
    id = "highlands", name = "Highlands", version = 1, guide_reach = 8,
    description = "Crags and arches above wooded coasts, with caves and ruined towers.",
    settings = {
        { key = "height", label = "Height", default = 160, min = 0, max = 400, help = "Of the peaks, in metres." },
        { key = "crags", label = "Crags", default = 34, min = 0, max = 60, help = "How far rock juts out, in metres." },
        { key = "trees", label = "Trees", default = 1, min = 0, max = 1, help = "The share of the usual number." },
    },
}

function generator.create(world)
    world:propose_height(-64, math.max(319, 125 + world.settings.height + world.settings.crags))
    local land, biomes = makeLand(world), makeBiomes(world)
    local carve, plant, ruins = makeCaves(world), makeWoods(world, land, biomes), makeRuins(world, land)
    local stone, water, bedrock = world:block("stone"), world:block("water"), world:block("bedrock")
    local fields = { warmth = world:field("warmth"), rainfall = world:field("rainfall"), crags = world:field("crags", -1, 1) }

    local function fill(tile)
        local xs, zs = tile:points()
        local solid, floors, density = land.shape(xs, zs, tile)
        local grounds = solid:tops()
        local chosen, warmth, rainfall = biomes.at(xs, zs, grounds)
        tile:show(fields.warmth, warmth)
        tile:show(fields.rainfall, rainfall)
        if tile:wants(fields.crags) then tile:show(fields.crags, density:at(grounds)) end

        local soils, tops = {}, {}
        for column, biome in ipairs(chosen) do
            tile:biome(column, biome.number)
            soils[column], tops[column] = biome.soil, biome.top
        end
        tile:layers(tile.min_y, land.sea, water)
        tile:fill_mask(solid, stone)
        tile:fill_mask(solid:skin(3), soils)
        tile:fill_mask(solid:skin(1), tops)
        tile:layers(tile.min_y, tile.min_y, bedrock)
if not tile.surface_only then carve(tile, xs, zs, floors) end
        plant(tile, chosen)
        ruins.build(tile)
    end

    return fill, ruins.spawn
end

return generator
