return {
    description = "Lays a grid of roads over the selection, in a layer of their own. Each can be changed afterwards.",
    settings = {
        { key = "spacing", label = "Spacing", type = "integer", default = 48, min = 12, max = 1000, help = "In metres." },
        { key = "width", label = "Width", type = "integer", default = 5, min = 1, max = 24, help = "In metres." },
        { key = "paving", label = "Paving", default = "70% cobblestone, 30% gravel" },
        { key = "layer", label = "Layer", default = "Streets" },
    },
    run = function(world)
        local box, settings = world.selection or error("select the land of the town first", 0), world.settings
        local hasLayer = false
        for _, name in ipairs(world:layers()) do hasLayer = hasLayer or name == settings.layer end
        if not hasLayer then world:run("layer.add", { name = settings.layer, kind = "paths" }) end

        local function road(from, to)
            world:run("edit.road", {
                at = from, through = { to }, width = settings.width, block = settings.paving, layer = settings.layer,
            })
        end

        -- The grid is centred in the selection.
        local function first(low, high) return low + math.floor((high - low) % settings.spacing / 2) end
        for x = first(box.x0, box.x1), box.x1, settings.spacing do road({ x, box.z0 }, { x, box.z1 }) end
        for z = first(box.z0, box.z1), box.z1, settings.spacing do road({ box.x0, z }, { box.x1, z }) end
    end,
}
