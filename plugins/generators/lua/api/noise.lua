-- Lists of numbers, and noise over lists of places.

local capacity, doubles, floats, integers = 0, {}, {}, {}

local function reserve(count)
    if count <= capacity then return end
    for index = 1, 4 do
        doubles[index], floats[index] = ffi.new("double[?]", count), ffi.new("float[?]", count)
        integers[index] = ffi.new("int32_t[?]", count)
    end
    capacity = count
end
reserve(area)

local function failForLength(values, count)
    fail("the lists must be of equal length, but one has %d values in place of %d; a nil ends a list", #values, count)
end

local function pack(values, count, buffer)
    if #expect(values, "table", "a list of values") ~= count then failForLength(values, count) end
    for at = 1, count do buffer[at - 1] = expect(rawget(values, at), "number", "each value in a list") end
    return buffer
end

-- Takes a list, or one number that stands for them all. `convert` checks each.
local function packEach(values, count, buffer, convert, what)
    if type(values) ~= "table" then
        local value = convert(values, what)
        for at = 0, count - 1 do buffer[at] = value end
        return buffer
    end
    if #values ~= count then failForLength(values, count) end
    for at = 1, count do buffer[at - 1] = convert(rawget(values, at), what) end
    return buffer
end

local function unpackInto(buffer, count)
    local values = newTable(count, 0)
    for at = 1, count do values[at] = buffer[at - 1] end
    return values
end

local function lengthOf(places)
    local count = #expect(places, "table", "a list of places")
    reserve(count)
    return count
end

local Noise, newNoise, noises = class "noise"

local function describedNoise(noise)
    return noises[noise] or fail("this needs a noise from world:noise, and a colon in the call")
end

local function packPlaces(noise, xs, zs)
    local count = lengthOf(xs)
    return noises[noise], count, pack(xs, count, doubles[1]), pack(zs, count, doubles[2])
end

function Noise:sample(xs, zs, extra)
    method(noises[self], "noise:sample", 2, extra)
    local noise, count, x, z = packPlaces(self, xs, zs)
    host.noise.sample2(noise, count, x, z, floats[1])
    return unpackInto(floats[1], count)
end

function Noise:sample3(xs, ys, zs, extra)
    method(noises[self], "noise:sample3", 3, extra)
    local noise, count, x, z = packPlaces(self, xs, zs)
    host.noise.sample3(noise, count, x, pack(ys, count, doubles[3]), z, floats[1])
    return unpackInto(floats[1], count)
end

function Noise:levels(xs, zs, ys, extra)
    method(noises[self], "noise:levels", 3, extra)
    local levels, count = #expect(ys, "table", "a list of heights"), #expect(xs, "table", "a list of places")
    reserve(max(count, 1) * max(levels, 1))
    local x, z = pack(xs, count, doubles[1]), pack(zs, count, doubles[2])
    host.noise.levels3(noises[self], count, x, z, levels, pack(ys, levels, doubles[3]), floats[1])
    local lists = newTable(levels, 0)
    for level = 1, levels do lists[level] = unpackInto(floats[1] + (level - 1) * count, count) end
    return lists
end

function Noise:warp(metres, xs, zs, extra)
    method(noises[self], "noise:warp", 3, extra)
    local noise, count, x, z = packPlaces(self, xs, zs)
    host.noise.warp2(noise, expect(metres, "number", "the distance"), count, x, z)
    return unpackInto(x, count), unpackInto(z, count)
end

function Noise:warp3(metres, xs, ys, zs, extra)
    method(noises[self], "noise:warp3", 4, extra)
    local noise, count, x, z = packPlaces(self, xs, zs)
    local y = pack(ys, count, doubles[3])
    host.noise.warp3(noise, expect(metres, "number", "the distance"), count, x, y, z)
    return unpackInto(x, count), unpackInto(y, count), unpackInto(z, count)
end

function Noise:slope(xs, zs, extra)
    method(noises[self], "noise:slope", 2, extra)
    local noise, count, x, z = packPlaces(self, xs, zs)
    host.noise.slope2(noise, count, x, z, floats[1], floats[2], floats[3])
    return unpackInto(floats[1], count), unpackInto(floats[2], count), unpackInto(floats[3], count)
end

function Noise:erode(xs, zs, depths, heights, slopesX, slopesZ, extra)
    method(noises[self], "noise:erode", 6, extra)
    local noise, count, x, z = packPlaces(self, xs, zs)
    host.noise.erode2(noise, count, x, z, pack(depths, count, floats[4]), pack(heights, count, floats[1]),
        pack(slopesX, count, floats[2]), pack(slopesZ, count, floats[3]))
    return unpackInto(floats[1], count), unpackInto(floats[2], count), unpackInto(floats[3], count)
end

local function makeRandom(seed)
    return function(x, z, index, extra)
        if extra ~= nil then warnOfExtra("a function from world:random", 3) end
        if type(x) ~= "table" then return host.random(seed, whole(x, "x"), whole(z, "z"), whole(index or 0, "n")) end
        local count = lengthOf(x)
        host.random_list(seed, count, packEach(x, count, doubles[1], whole, "x"),
            packEach(z, count, doubles[2], whole, "z"), packEach(index or 0, count, doubles[3], whole, "n"), floats[1])
        return unpackInto(floats[1], count)
    end
end
