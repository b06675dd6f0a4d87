-- Save this file, and Terrane shows the new world.
---@type terrane.Generator
local generator = {
    id = "my_hills", name = "My hills", version = 1, description = "Rolling hills beside a sea.",
    guide_reach = 0, -- with `steer`, it follows the landscape brushes
    settings = {
        { key = "height", label = "Height", default = 140, min = 0, max = 400, help = "Of the hills, in metres." },
    },
}

local sea = 62

---@param world terrane.World
function generator.create(world)
    local hills = world:noise("hills", { wavelength = 800, octaves = 7 })
    local height = world.settings.height
    local stone, grass = world:block("stone"), world:block("grass_block")
    local sand, water = world:block("sand"), world:block("water")

    -- Fills 32 x 32 columns. They are a metre apart nearby, and further apart toward the horizon.
    ---@param tile terrane.Tile
    return function(tile)
        local shape = tile:sample(hills)
        for column = 1, tile.columns do
            local ground = math.floor(tile:steer(column, sea + 8 + height * shape[column]))
            tile:fill(column, tile.min_y, ground - 1, stone)
            tile:set(column, ground, ground > sea + 1 and grass or sand)
            tile:fill(column, ground + 1, sea, water)
        end
    end
end

return generator
