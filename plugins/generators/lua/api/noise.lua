-- Noise over lists of places.

local noises = setmetatable({}, { __mode = "k" })
local capacity, doubles, floats = 0, {}, {}

local function reserve(count)
    if count <= capacity then return end
    for index = 1, 4 do
        doubles[index], floats[index] = ffi.new("double[?]", count), ffi.new("float[?]", count)
    end
    capacity = count
end
reserve(area)

local function pack(values, count, buffer)
    if #expect(values, "table", "a list of values") ~= count then fail("the lists must be of equal length") end
    for at = 1, count do buffer[at - 1] = expect(rawget(values, at), "number", "each value in a list") end
    return buffer
end

local function unpackInto(buffer, count)
    local values = newTable(count, 0)
    for at = 1, count do values[at] = buffer[at - 1] end
    return values
end

local function describedNoise(noise)
    return noises[noise] or fail("this needs a noise from world:noise, and a colon in the call")
end

local function packPlaces(noise, xs, zs)
    local count = #expect(xs, "table", "a list of places")
    reserve(count)
    return describedNoise(noise), count, pack(xs, count, doubles[1]), pack(zs, count, doubles[2])
end

local Noise = { __metatable = "noise" }
Noise.__index = Noise

function Noise:sample(xs, zs)
    local noise, count, x, z = packPlaces(self, xs, zs)
    host.noise.sample2(noise, count, x, z, floats[1])
    return unpackInto(floats[1], count)
end

function Noise:sample3(xs, ys, zs)
    local noise, count, x, z = packPlaces(self, xs, zs)
    host.noise.sample3(noise, count, x, pack(ys, count, doubles[3]), z, floats[1])
    return unpackInto(floats[1], count)
end

function Noise:levels(xs, zs, ys)
    local levels, count = #expect(ys, "table", "a list of heights"), #expect(xs, "table", "a list of places")
    reserve(max(count, 1) * max(levels, 1))
    local noise, x, z = describedNoise(self), pack(xs, count, doubles[1]), pack(zs, count, doubles[2])
    host.noise.levels3(noise, count, x, z, levels, pack(ys, levels, doubles[3]), floats[1])
    local lists = newTable(levels, 0)
    for level = 1, levels do lists[level] = unpackInto(floats[1] + (level - 1) * count, count) end
    return lists
end

function Noise:warp(metres, xs, zs)
    local noise, count, x, z = packPlaces(self, xs, zs)
    host.noise.warp2(noise, expect(metres, "number", "the distance"), count, x, z)
    return unpackInto(x, count), unpackInto(z, count)
end

function Noise:slope(xs, zs)
    local noise, count, x, z = packPlaces(self, xs, zs)
    host.noise.slope2(noise, count, x, z, floats[1], floats[2], floats[3])
    return unpackInto(floats[1], count), unpackInto(floats[2], count), unpackInto(floats[3], count)
end

function Noise:erode(xs, zs, depths, heights, slopesX, slopesZ)
    local noise, count, x, z = packPlaces(self, xs, zs)
    host.noise.erode2(noise, count, x, z, pack(depths, count, floats[4]), pack(heights, count, floats[1]),
        pack(slopesX, count, floats[2]), pack(slopesZ, count, floats[3]))
    return unpackInto(floats[1], count), unpackInto(floats[2], count), unpackInto(floats[3], count)
end
