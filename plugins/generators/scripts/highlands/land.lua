-- The shape of the land: a height from splines, roughened by a 3D density where it is mountainous.
return function(world)
    local settings, land = world.settings, { sea = 62 }
    local continents = world:noise("continents", { wavelength = 4200, octaves = 7 })
    local ridges = world:noise("ridges", { wavelength = 1100, octaves = 5, ridged = true })
    local crags = world:noise("crags", { wavelength = 70, octaves = 2 })
    local coast = world:spline { { -0.5, 20 }, { -0.2, 52 }, { -0.14, 63 }, { -0.05, 72 }, { 0.4, 110 } }
    local uplift = world:spline { { -0.14, 0.03 }, { -0.02, 0.4 }, { 0.14, 1 } }
    local crest = world:spline { { -0.1, 0 }, { 0.4, 0.35 }, { 0.8, 1, 1.2 } }
    local roughness = world:spline({ { 0.2, 0 }, { 0.45, 1 } }, { straight = true })

    -- Returns the solid voxels at any places, and the heights up to which each is solid throughout, and the density.
    -- With a tile, the land follows the landscape brushes.
    function land.shape(xs, zs, tile)
        local inland = continents:sample(xs, zs)
        local bases, lifts, peaks = coast(inland), uplift(inland), crest(ridges:sample(xs, zs))
        for at = 1, #xs do peaks[at] = peaks[at] * lifts[at] end
        local guides = tile and tile:guided() and tile:guides(xs, zs)
        local rough, lows, highs = roughness(peaks), {}, {}
        for at = 1, #xs do
            local height, reach = bases[at] + settings.height * peaks[at], settings.crags * rough[at]
            if guides then height, reach = guides[at].keep * height + guides[at].lift, guides[at].keep * reach end
            lows[at], highs[at] = height - reach, height + reach
        end
        local density = world:density(xs, zs, lows, highs):add(crags, 2.2)
        return density:ground(), lows, density
    end

    return land
end
