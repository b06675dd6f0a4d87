-- Files, images, objects and scatters, which the host keeps for all threads.

local reason = ffi.new "const char*[1]"

-- Calls one of the setup's functions that may give a reason instead.
local function obtain(name, first, second)
    if not call.creating then fail("files, objects and scatters can only be asked for in create") end
    local result
    if second == nil then
        result = call.setup[name](call.setup, first, reason)
    else
        result = call.setup[name](call.setup, first, second, reason)
    end
    if result == nil then fail("%s", ffi.string(reason[0])) end
    return result
end

local function pathOf(path)
    if find(expect(path, "string", "a file's path"), "\0", 1, true) then fail("a file's path cannot hold a zero byte") end
    return path
end

local function readFile(path)
    local length = ffi.new "size_t[1]"
    local bytes = obtain("read_file", pathOf(path), length)
    return ffi.string(bytes, length[0])
end

local function listFiles(folder)
    local paths, list = obtain("list_files", pathOf(folder)), {}
    while paths[#list] ~= nil do list[#list + 1] = ffi.string(paths[#list]) end
    return list
end

local Image, newImage, images = class "image"

local function loadImage(path, given)
    local colours = optional(options(given or {}, { "colours" }, "an image's options").colours, false, "colours")
    local image = obtain("load_image", pathOf(path), colours and ffi.C.TERRANE_IMAGE_COLOURS or ffi.C.TERRANE_IMAGE_LEVELS)
    return newImage(image, { width = image.width, height = image.height })
end

function Image:sample(xs, ys, extra)
    method(images[self], "image:sample", 2, extra)
    local isList = type(xs) == "table"
    local count = isList and lengthOf(xs) or 1
    host.sample_image(images[self], count, packEach(xs, count, doubles[1], real, "x"),
        packEach(ys, count, doubles[2], real, "y"), floats[1])
    return isList and unpackInto(floats[1], count) or floats[1][0]
end

local _, newObject, objects = class "object"

local function packBoxes(list)
    local boxes = ffi.new("TerraneObjectBox[?]", #list)
    for at, given in ipairs(list) do
        if #expect(given, "table", "each box of an object") ~= 7 then
            fail("each box of an object is { x0, y0, z0, x1, y1, z1, block }, and box %d is not", at)
        end
        local box = boxes[at - 1]
        for index, field in ipairs { "x0", "y0", "z0", "x1", "y1", "z1" } do box[field] = whole(given[index], field) end
        box.block = blockNumber(given[7])
    end
    return boxes
end

local function makeObject(source)
    local object = type(source) == "table" and obtain("make_object", #source, packBoxes(source))
        or obtain("load_object", pathOf(source))
    return newObject(object, { reach = object.reach, height = object.height })
end

local placeOptions = { "turns", "mirrored", "rooted" }

function Tile:place(object, x, y, z, given, extra)
    local canvas, turns, flags = canvasFor(self, "tile:place", 5, extra), 0, 0
    if given ~= nil then
        turns = whole(options(given, placeOptions, "an object's options").turns or 0, "turns")
        if turns >= 45 or turns <= -45 then fail("turns counts quarter turns, so 90 degrees is 1; it is not %d", turns) end
flags = (given.mirrored and ffi.C.TERRANE_PLACE_MIRRORED or 0) + (given.rooted and ffi.C.TERRANE_PLACE_ROOTED or 0)
    end
    canvas.place(canvas, objects[object] or fail("this needs an object from world:object"), whole(x, "x"), whole(y, "y"),
        whole(z, "z"), turns, flags)
end

local Scatter, newScatter, scatters = class "scatter"

local function makeScatter(seed, spacing)
    local scatter = obtain("make_scatter", real(spacing, "the spacing"), seed)
    return newScatter(scatter, { density = scatter.density })
end

local function placesWithin(scatter, x0, z0, x1, z1)
    local room = capacity
    local count = tonumber(scatter.within(scatter, x0, z0, x1, z1, room, doubles[1], doubles[2]))
    if count > 2 ^ 32 then fail("that area has over a million scattered places; skip them in far tiles") end
    if count > room then
        reserve(count)
        scatter.within(scatter, x0, z0, x1, z1, count, doubles[1], doubles[2])
    end
    return unpackInto(doubles[1], count), unpackInto(doubles[2], count)
end

function Scatter:within(x0, z0, x1, z1, extra)
    method(scatters[self], "scatter:within", 4, extra)
    return placesWithin(scatters[self], whole(x0, "x"), whole(z0, "z"), whole(x1, "x"), whole(z1, "z"))
end

function Tile:near(scatter, reach, extra)
    canvasFor(self, "tile:near", 2, extra)
    reach = whole(reach, "the reach")
    local span = (side - 1) * step + reach
    return placesWithin(scatters[scatter] or fail("this needs a scatter from world:scatter"), west - reach,
        north - reach, west + span, north + span)
end
