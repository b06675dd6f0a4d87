-- Splines, climates, densities and their masks.

local splines = setmetatable({}, { __mode = "k" })

local function makeSpline(points, given)
    local count = #expect(points, "table", "a spline's points")
    reserve(count)
    for at = 1, count do
        local point = expect(points[at], "table", "each point of a spline")
        doubles[1][at - 1], doubles[2][at - 1] = real(point[1], "a point's x"), real(point[2], "a point's y")
        doubles[3][at - 1] = point[3] == nil and 0 / 0 or real(point[3], "a point's slope")
    end
    local straight = optional(options(given or {}, { "straight" }, "a spline's options").straight, false, "straight")
    local spline = made(host.make_spline(store, count, doubles[1], doubles[2], doubles[3], straight))
    local function evaluate(values, extra)
        if extra ~= nil then warnOfExtra("a spline", 1) end
        if type(values) ~= "table" then return host.spline_at(spline, real(values, "what a spline is given")) end
        local length = lengthOf(values)
        host.apply_spline(spline, length, packEach(values, length, doubles[1], real, "a value that a spline is given"))
        return unpackInto(doubles[1], length)
    end
    splines[evaluate] = spline
    return evaluate
end

local function makeClimate(zones)
    local count, results = #expect(zones, "table", "a climate"), {}
    local measures = count > 0 and max(#expect(zones[1], "table", "each biome of a climate") - 1, 0) or 0
    local ends = ffi.new("float[?]", 2 * count * measures)
    for at = 1, count do
        local zone = expect(zones[at], "table", "each biome of a climate")
        if #zone ~= measures + 1 then fail("every biome of a climate needs as many ranges as the first") end
        results[at] = zone[1]
        for measure = 1, measures do
            local range, place = zone[measure + 1], 2 * ((at - 1) * measures + measure - 1)
            if type(range) ~= "table" then range = { range, range } end
            ends[place], ends[place + 1] = real(range[1], "a range's low end"), real(range[2], "a range's high end")
            if range[1] > range[2] then fail("range %d of a climate's biome %d must have its lower end first", measure, at) end
        end
    end
    local climate = made(host.make_climate(store, count, measures, ends))
    return function(...)
        if select("#", ...) ~= measures then fail("this climate needs %d measures, not %d", measures, select("#", ...)) end
        local given = { ... }
        local isList = type(given[1]) == "table"
        local length = isList and #given[1] or 1
        reserve(length * measures)
        for measure = 1, measures do
            packEach(given[measure], length, floats[1] + (measure - 1) * length, real, "a measure")
        end
        local chosen = integers[1]
        made(host.choose(store, climate, measures, length, floats[1], ffi.cast("uint32_t*", chosen)))
        if not isList then return results[chosen[0] + 1] end
        local list = newTable(length, 0)
        for at = 1, length do list[at] = results[chosen[at - 1] + 1] end
        return list
    end
end

local Density, newDensity, densities = class "density"
local Mask, newMask, masks = class "mask"

local function living(part, what)
    if part.call ~= call.number then fail("a %s cannot be kept from one tile, or from create, for another", what) end
    return part.handle, part.places
end

local function describedMask(mask)
    return living(masks[mask] or fail("this needs a mask from a density"), "mask")
end

local function maskOf(handle, places)
    return newMask { handle = made(handle), places = places, call = call.number }
end

local function makeDensity(xs, zs, lows, highs, given)
    given = options(given or {}, { "cell_width", "cell_height" }, "a density's options")
    local width, height = whole(given.cell_width or 4, "cell_width"), whole(given.cell_height or 8, "cell_height")
    local count = lengthOf(xs)
    local handle = made(host.make_density(store, count, pack(xs, count, doubles[1]), pack(zs, count, doubles[2]),
        packEach(lows, count, doubles[3], real, "a low height"), packEach(highs, count, doubles[4], real, "a high height"),
        width, height))
    return newDensity { handle = handle, places = count, call = call.number }
end

local densityPoints = ffi.new "LuaPoints"

local function pointsOf(density)
    local handle = living(densities[density], "density")
    host.points(handle, densityPoints)
    return handle, tonumber(densityPoints.count), densityPoints
end

function Density:add(values, weight, extra)
    method(densities[self], "density:add", 2, extra)
    local handle, count, points = pointsOf(self)
    reserve(count)
    if noises[values] then
        host.noise.sample3(noises[values], count, points.x, points.y, points.z, floats[1])
    else
        packEach(values, count, floats[1], real, "what is added to a density")
    end
    host.add_values(handle, floats[1], real(weight or 1, "the weight"))
    return self
end

function Density:warp(noise, metres, extra)
    method(densities[self], "density:warp", 2, extra)
    local _, count, points = pointsOf(self)
    host.noise.warp3(describedNoise(noise), real(metres, "the distance"), count, ffi.cast("double*", points.x),
        ffi.cast("double*", points.y), ffi.cast("double*", points.z))
    return self
end

function Density:map(spline, extra)
    method(densities[self], "density:map", 1, extra)
    host.map_density(pointsOf(self), splines[spline] or fail("this needs a spline from world:spline"))
    return self
end

function Density:points(extra)
    method(densities[self], "density:points", 0, extra)
    local _, count, points = pointsOf(self)
    return unpackInto(points.x, count), unpackInto(points.y, count), unpackInto(points.z, count)
end

function Density:at(heights, extra)
    method(densities[self], "density:at", 1, extra)
    local handle, places = living(densities[self], "density")
    reserve(places)
    made(host.sample_density(store, handle, places, packEach(heights, places, doubles[1], real, "y"), floats[1]))
    return unpackInto(floats[1], places)
end

function Density:above(threshold, extra)
    method(densities[self], "density:above", 1, extra)
    local handle, places = living(densities[self], "density")
    return maskOf(host.above(store, handle, real(threshold, "the threshold")), places)
end

function Density:ground(extra)
    method(densities[self], "density:ground", 0, extra)
    local handle, places = living(densities[self], "density")
    return maskOf(host.ground(store, handle), places)
end

function Mask:tops(extra)
    method(masks[self], "mask:tops", 0, extra)
    local handle, places = describedMask(self)
    reserve(places)
    host.tops(handle, integers[1])
    return unpackInto(integers[1], places)
end

function Mask:skin(depth, extra)
    method(masks[self], "mask:skin", 1, extra)
    local handle, places = describedMask(self)
    return maskOf(host.skin(store, handle, whole(depth, "the depth")), places)
end

local runCount = ffi.new "size_t[1]"

function Mask:runs(place, extra)
    method(masks[self], "mask:runs", 1, extra)
    local handle, places = describedMask(self)
    place = whole(place, "the place")
    if place < 1 or place > places then fail("this mask's places are numbered from 1 to %d, not %d", places, place) end
    local ends, runs = host.runs(handle, place - 1, runCount), {}
    for at = 1, tonumber(runCount[0]) do runs[at] = { ends[2 * at - 2], ends[2 * at - 1] } end
    return runs
end
