-- The tile that a script fills.

local canvas, west, north, step -- These are set only while a tile is being filled.

local function current()
    return canvas or fail("a tile can only be used while it is being filled")
end

local Tile = { __metatable = "tile", columns = area }
Tile.__index = Tile

function Tile:fill(column, y0, y1, block)
    local at = columnIndex(column)
    current().fill(canvas, band(at, 31), rshift(at, 5), whole(y0, "y"), whole(y1, "y"), blockNumber(block))
end

function Tile:set(column, y, block) Tile.fill(self, column, y, y, block) end

function Tile:replace(column, y0, y1, from, block)
    local at = columnIndex(column)
    current().replace(canvas, band(at, 31), rshift(at, 5), whole(y0, "y"), whole(y1, "y"), blockNumber(from),
        blockNumber(block))
end

function Tile:holds(column, y, block)
    local at = columnIndex(column)
    return current().holds(canvas, band(at, 31), rshift(at, 5), whole(y, "y"), blockNumber(block))
end

function Tile:layers(y0, y1, block)
    current().fill_layers(canvas, whole(y0, "y"), whole(y1, "y"), blockNumber(block))
end

function Tile:box(x0, y0, z0, x1, y1, z1, block)
    local fill = current().fill
    x0, x1, z0, z1 = whole(x0, "x") - west, whole(x1, "x") - west, whole(z0, "z") - north, whole(z1, "z") - north
    y0, y1, block = whole(y0, "y"), whole(y1, "y"), blockNumber(block)
    for j = max(ceil(min(z0, z1) / step), 0), min(floor(max(z0, z1) / step), side - 1) do
        for i = max(ceil(min(x0, x1) / step), 0), min(floor(max(x0, x1) / step), side - 1) do
            fill(canvas, i, j, min(y0, y1), max(y0, y1), block)
        end
    end
end

function Tile:biome(column, biome, tint)
    local described = current().columns[columnIndex(column)]
    described.biome, described.tint = whole(biome, "the biome"), whole(tint or 0, "the tint")
end

function Tile:canopy(column, block, height, cover)
    local described = current().columns[columnIndex(column)]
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

function Tile:points()
    local x, z = packColumns()
    return unpackInto(x, area), unpackInto(z, area)
end

function Tile:sample(noise)
    local x, z = packColumns()
    host.noise.sample2(describedNoise(noise), area, x, z, floats[1])
    return unpackInto(floats[1], area)
end

local guideReach, hasGuides -- The script's description sets guideReach, and each tile resets hasGuides.
local columnGuides = ffi.new("TerraneGuide[?]", area)

local function askForGuides(count, x, z, guides)
    if not guideReach then fail("to follow guides, give the generator a guide_reach, such as 0") end
    current().guides(canvas, count, x, z, guides)
end

local function guideOf(column)
    current()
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

function Tile:steer(column, y)
    local guide = guideOf(column)
    return guide.keep * expect(y, "number", "y") + guide.lift
end

function Tile:guide(column) return describeGuide(guideOf(column)) end

function Tile:guides(xs, zs)
    local count = #expect(xs, "table", "a list of places")
    reserve(count)
    local guides, described = ffi.new("TerraneGuide[?]", count), newTable(count, 0)
    askForGuides(count, pack(xs, count, doubles[1]), pack(zs, count, doubles[2]), guides)
    for at = 1, count do described[at] = describeGuide(guides[at - 1]) end
    return described
end

function Tile:cancelled() return current().cancelled(canvas) end
function Tile:progress() current().progress(canvas) end
