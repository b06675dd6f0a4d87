-- The tile that a script fills.

local west, north, step -- These describe the tile that is being filled.

local function current()
    return call.canvas or fail("a tile can only be used while it is being filled")
end

local Tile = { __metatable = "tile", columns = area }
Tile.__index = Tile

-- Checks a call of one of the tile's methods, and returns the host's tile.
local function canvasFor(self, name, count, extra)
    method(getmetatable(self) == "tile", name, count, extra)
    return current()
end

local anyBlock = 0xffffffff

function Tile:fill(column, y0, y1, block, extra)
    local canvas, at = canvasFor(self, "tile:fill", 4, extra), columnIndex(column)
    canvas.fill(canvas, band(at, 31), rshift(at, 5), whole(y0, "y"), whole(y1, "y"), blockNumber(block))
end

function Tile:set(column, y, block, extra)
    local canvas, at = canvasFor(self, "tile:set", 3, extra), columnIndex(column)
    y = whole(y, "y")
    canvas.fill(canvas, band(at, 31), rshift(at, 5), y, y, blockNumber(block))
end

function Tile:replace(column, y0, y1, from, block, extra)
    local canvas, at = canvasFor(self, "tile:replace", 5, extra), columnIndex(column)
    canvas.replace(canvas, band(at, 31), rshift(at, 5), whole(y0, "y"), whole(y1, "y"), blockNumber(from),
        blockNumber(block))
end

function Tile:holds(column, y, block, extra)
    local canvas, at = canvasFor(self, "tile:holds", 3, extra), columnIndex(column)
    return canvas.holds(canvas, band(at, 31), rshift(at, 5), whole(y, "y"), blockNumber(block))
end

function Tile:get(column, y, extra)
    local canvas, at = canvasFor(self, "tile:get", 2, extra), columnIndex(column)
    local block = canvas.get(canvas, band(at, 31), rshift(at, 5), whole(y, "y"))
    highestBlock = max(highestBlock, block)
    return block
end

function Tile:layers(y0, y1, block, extra)
    local canvas = canvasFor(self, "tile:layers", 3, extra)
    canvas.fill_layers(canvas, whole(y0, "y"), whole(y1, "y"), blockNumber(block))
end

function Tile:box(x0, y0, z0, x1, y1, z1, block, extra)
    local canvas = canvasFor(self, "tile:box", 7, extra)
    x0, x1, z0, z1 = whole(x0, "x") - west, whole(x1, "x") - west, whole(z0, "z") - north, whole(z1, "z") - north
    y0, y1, block = whole(y0, "y"), whole(y1, "y"), blockNumber(block)
    for j = max(ceil(min(z0, z1) / step), 0), min(floor(max(z0, z1) / step), side - 1) do
        for i = max(ceil(min(x0, x1) / step), 0), min(floor(max(x0, x1) / step), side - 1) do
            canvas.fill(canvas, i, j, min(y0, y1), max(y0, y1), block)
        end
    end
end

function Tile:fill_columns(y0, y1, blocks, from, extra)
    local canvas = canvasFor(self, "tile:fill_columns", 4, extra)
    y0, y1 = packEach(y0, area, integers[1], whole, "y"), packEach(y1, area, integers[2], whole, "y")
    from = from == nil and anyBlock or blockNumber(from)
    if type(blocks) ~= "table" then return canvas.fill_columns(canvas, y0, y1, from, blockNumber(blocks)) end
    blocks = packEach(blocks, area, integers[3], blockNumber)
    for at = 0, area - 1 do
        if from == anyBlock then
            canvas.fill(canvas, band(at, 31), rshift(at, 5), y0[at], y1[at], blocks[at])
        else
            canvas.replace(canvas, band(at, 31), rshift(at, 5), y0[at], y1[at], from, blocks[at])
        end
    end
end

function Tile:fill_mask(mask, blocks, from, extra)
    local canvas, count = canvasFor(self, "tile:fill_mask", 3, extra), type(blocks) == "table" and area or 1
    made(host.fill_mask(store, call.request, canvas, (describedMask(mask)), count,
        ffi.cast("TerraneBlock*", packEach(blocks, count, integers[1], blockNumber)),
        from == nil and anyBlock or blockNumber(from)))
end

function Tile:biome(column, biome, tint, extra)
    local described = canvasFor(self, "tile:biome", 3, extra).columns[columnIndex(column)]
    described.biome, described.tint = whole(biome, "the biome"), whole(tint or 0, "the tint")
end

function Tile:fill_biome(column, y0, y1, biome, extra)
    local canvas, at = canvasFor(self, "tile:fill_biome", 4, extra), columnIndex(column)
    canvas.fill_biome(canvas, band(at, 31), rshift(at, 5), whole(y0, "y"), whole(y1, "y"), whole(biome, "the biome"))
end

function Tile:canopy(column, block, height, cover, extra)
    local described = canvasFor(self, "tile:canopy", 4, extra).columns[columnIndex(column)]
    described.canopy_block = blockNumber(block)
    described.canopy_height = min(max(whole(height, "the height"), 0), 255)
    described.canopy_cover = min(max(whole(cover, "the cover"), 0), 100)
end

local function packColumns()
    current()
    local x, z = doubles[1], doubles[2]
    for at = 0, area - 1 do x[at], z[at] = west + band(at, 31) * step, north + rshift(at, 5) * step end
    return x, z
end

-- Methods without arguments need no colon.
function Tile:points(extra)
    if extra ~= nil then warnOfExtra("tile:points", 0) end
    local x, z = packColumns()
    return unpackInto(x, area), unpackInto(z, area)
end

function Tile:sample(noise, extra)
    canvasFor(self, "tile:sample", 1, extra)
    local x, z = packColumns()
    host.noise.sample2(describedNoise(noise), area, x, z, floats[1])
    return unpackInto(floats[1], area)
end

local guideReach, hasGuides -- The script's description sets guideReach, and each tile resets hasGuides.
local columnGuides = ffi.new("TerraneGuide[?]", area)

local function askForGuides(count, x, z, guides)
    if not guideReach then fail("to follow guides, give the generator a guide_reach, such as 0") end
    return current().guides(call.canvas, count, x, z, guides)
end

local function guideOf(column)
    if not hasGuides then
        local x, z = packColumns()
        askForGuides(area, x, z, columnGuides)
        hasGuides = true
    end
    return columnGuides[columnIndex(column)]
end

local function describeGuide(guide)
    highestBlock = max(highestBlock, guide.surface)
    return {
        keep = guide.keep, lift = guide.lift, trees = guide.trees,
        biome = guide.biome ~= 0xffffffff and guide.biome or nil, surface = guide.surface ~= 0 and guide.surface or nil,
    }
end

function Tile:steer(column, y, extra)
    canvasFor(self, "tile:steer", 2, extra)
    local guide = guideOf(column)
    return guide.keep * expect(y, "number", "y") + guide.lift
end

function Tile:guide(column, extra)
    canvasFor(self, "tile:guide", 1, extra)
    return describeGuide(guideOf(column))
end

function Tile:guides(xs, zs, extra)
    canvasFor(self, "tile:guides", 2, extra)
    local count = lengthOf(xs)
    local guides, described = ffi.new("TerraneGuide[?]", count), newTable(count, 0)
    askForGuides(count, pack(xs, count, doubles[1]), pack(zs, count, doubles[2]), guides)
    for at = 1, count do described[at] = describeGuide(guides[at - 1]) end
    return described
end

local _, newField, fieldNumbers = class "field"

local function isWanted(canvas, field)
    return canvas.field == (fieldNumbers[field] or fail("this needs a field from world:field"))
end

function Tile:wants(field, extra) return isWanted(canvasFor(self, "tile:wants", 1, extra), field) end

function Tile:show(field, values, extra)
    local canvas = canvasFor(self, "tile:show", 2, extra)
    if isWanted(canvas, field) then pack(values, area, canvas.field_values) end
end

function Tile:warn(message, extra)
    canvasFor(self, "tile:warn", 1, extra)
    warn(expect(message, "string", "the message"))
end

function Tile:guided() return askForGuides(0, nil, nil, nil) end
function Tile:cancelled() return current().cancelled(call.canvas) end
function Tile:progress() current().progress(call.canvas) end
