return function(world)
    local hills, crags = world:noise("hills", { wavelength = 200, octaves = 3 }), world:noise("crags", { wavelength = 40 })
    local height = world:spline { { -0.4, 55 }, { 0, 70, 40 }, { 0.4, 70 + world.settings.height } }
    local steeper = world:spline({ { -1, -1 }, { 0, -0.2 }, { 0.5, 1 } }, { straight = true })
    local picture = world.settings.picture
    local relief = world:image(picture ~= "" and picture or "data/relief.png")

    return function(xs, zs)
        local lows, highs, tilts = height(hills:sample(xs, zs)), {}, {}
        for at = 1, #xs do
            lows[at] = lows[at] - 8 + 10 * relief:sample(xs[at] / 4 + relief.width / 2, zs[at] / 4 + relief.height / 2)
            highs[at] = lows[at] + 16
        end
        local density = world:density(xs, zs, lows, highs):warp(crags, 6):add(crags, 1.5):add(0.1)
        for at, y in ipairs((select(2, density:points()))) do tilts[at] = (70 - y) / 100 end
        return density:add(tilts):map(steeper):ground()
    end
end
