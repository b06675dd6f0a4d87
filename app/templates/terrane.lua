---@meta
-- Describes Terrane's Lua API to the Lua language server, for completion and checks. Terrane never runs this file.

---@alias terrane.Block integer A number from world:block. 0 is air.
---@alias terrane.Biome integer A number from world:biome.
---@alias terrane.Numbers number|number[] A list, or one number that stands for all of its values.

---@class terrane.Generator
---@field id string Up to 64 of a-z, 0-9, '_', '-' and '.'.
---@field name? string
---@field version? integer
---@field description? string
---@field settings? terrane.Setting[]
---@field guide_reach? integer How far beyond a tile it asks for guides, in metres.
---@field create? fun(world: terrane.World): fun(tile: terrane.Tile), (fun(): number, number, number?)?

---@class terrane.Setting
---@field key string
---@field default? number|boolean|string
---@field label? string
---@field help? string
---@field advanced? boolean Forms show it only under Advanced.
---@field type? "integer"|"number"|"toggle"|"choice"|"text"|"block"|"file"
---@field min? number
---@field max? number
---@field choices? string[]
---@field patterns? string[] For a file, such as "*.png".

---@class terrane.Look
---@field colour integer 0xRRGGBB
---@field form? "opaque"|"cutout"|"water"|"glass"|"plant"
---@field pattern? "plain"|"fine"|"coarse"|"rock"|"turf"|"ore"|"bark"|"planks"|"bricks"|"cobbles"|"leaves"|"water"|"glass"|"blades"|"flower"
---@field emission? integer From 0 to 15.
---@field tinted? boolean
---@field vegetation? boolean

---@class terrane.NoiseOptions
---@field wavelength? number In metres; 100 unless given.
---@field octaves? integer
---@field gain? number
---@field lacunarity? number
---@field ridged? boolean
---@field kind? "gradient"|"cell_distance"|"cell_edge"|"cell_value"

---@class terrane.World
---@field min_y integer
---@field max_y integer
---@field settings table<string, any>
local World = {}

---Numbers a block state, such as "oak_log[axis=x]".
---@param state string
---@param look? terrane.Look
---@return terrane.Block
function World:block(state, look) end

---Declares a biome. The first is the default.
---@param id string
---@param tint? integer 0xRRGGBB, for grass and leaves.
---@return terrane.Biome
function World:biome(id, tint) end

---Makes a noise that is seeded by the world and the name.
---@param name string
---@param options? terrane.NoiseOptions
---@return terrane.Noise
function World:noise(name, options) end

---Gives a function of whole places, or of lists of them, whose results run from 0 up to 1.
---@param name string
---@return (fun(x: number, z: number, n?: number): number)|(fun(xs: number[], zs: terrane.Numbers, n?: terrane.Numbers): number[])
function World:random(name) end

---Gives a curve through points of { x, y [, slope] }, as a function of a number or of a list.
---@param points number[][]
---@param options? { straight?: boolean }
---@return fun(values: terrane.Numbers): any
function World:spline(points, options) end

---Gives a function that chooses among zones of { result, { low, high }, ... }, from one value or list for each range.
---@param zones table[]
---@return fun(...: terrane.Numbers): any
function World:climate(zones) end

---Makes a 3D field of zeros between two heights above each place.
---@param xs number[]
---@param zs number[]
---@param lows terrane.Numbers
---@param highs terrane.Numbers
---@param options? { cell_width?: integer, cell_height?: integer }
---@return terrane.Density
function World:density(xs, zs, lows, highs, options) end

---Makes an endless set of places that lie at least `spacing` metres apart.
---@param name string
---@param spacing number
---@return terrane.Scatter
function World:scatter(name, spacing) end

---Reads a file in the generator's folder.
---@param path string
---@return string
function World:read(path) end

---Lists the files in and below one of the generator's folders.
---@param folder string
---@return string[]
function World:files(folder) end

---Loads a picture or a heightmap.
---@param path string
---@param options? { colours?: boolean }
---@return terrane.Image
function World:image(path, options) end

---Loads a schematic or a model, or makes an object of boxes of { x0, y0, z0, x1, y1, z1, block }.
---@param source string|number[][]
---@return terrane.Object
function World:object(source) end

---Names something that the generator works out for each column, so that it can be looked at.
---@param name string
---@param low? number With `high`, the range of its colours.
---@param high? number
---@return terrane.Field
function World:field(name, low, high) end

---Asks for a world of this height.
---@param min_y integer
---@param max_y integer
function World:propose_height(min_y, max_y) end

---Says that there is nothing outside a rectangle.
---@param x0 number
---@param z0 number
---@param x1 number
---@param z1 number
function World:bounds(x0, z0, x1, z1) end

---Tells the user why the land may not be what they expect.
---@param message string
function World:warn(message) end

---Says how much of a slow start is done.
---@param done number From 0 to 1.
function World:progress(done) end

---@class terrane.Field

---@class terrane.Guide
---@field keep number The ground belongs at keep * y + lift.
---@field lift number
---@field trees number From -1 for none to 1 for a dense wood.
---@field biome? terrane.Biome
---@field surface? terrane.Block

---32 x 32 columns, counted from 1, west to east and then north to south. Ranges are inclusive.
---@class terrane.Tile
---@field x integer
---@field z integer
---@field step integer The metres between columns.
---@field min_y integer
---@field max_y integer
---@field surface_only boolean Whether caves and ores may be skipped.
---@field columns integer
local Tile = {}

---Gives each column's place.
---@return number[] xs
---@return number[] zs
function Tile:points() end

---Gives a noise at each column.
---@param noise terrane.Noise
---@return number[]
function Tile:sample(noise) end

---Writes a run.
---@param column integer
---@param y0 number
---@param y1 number
---@param block terrane.Block
function Tile:fill(column, y0, y1, block) end

---Writes a voxel.
---@param column integer
---@param y number
---@param block terrane.Block
function Tile:set(column, y, block) end

---Gives what has been written at a voxel so far.
---@param column integer
---@param y number
---@return terrane.Block
function Tile:get(column, y) end

---Writes a run, only over the block `from`.
---@param column integer
---@param y0 number
---@param y1 number
---@param from terrane.Block
---@param to terrane.Block
function Tile:replace(column, y0, y1, from, to) end

---@param column integer
---@param y number
---@param block terrane.Block
---@return boolean
function Tile:holds(column, y, block) end

---Fills every column between the same heights, very cheaply.
---@param y0 number
---@param y1 number
---@param block terrane.Block
function Tile:layers(y0, y1, block) end

---Fills a box in the world's coordinates.
---@param x0 number
---@param y0 number
---@param z0 number
---@param x1 number
---@param y1 number
---@param z1 number
---@param block terrane.Block
function Tile:box(x0, y0, z0, x1, y1, z1, block) end

---Writes a run in every column.
---@param y0 terrane.Numbers
---@param y1 terrane.Numbers
---@param blocks terrane.Block|terrane.Block[]
---@param from? terrane.Block Only this block is replaced.
function Tile:fill_columns(y0, y1, blocks, from) end

---Writes the voxels of a mask that was made at tile:points().
---@param mask terrane.Mask
---@param blocks terrane.Block|terrane.Block[]
---@param from? terrane.Block Only this block is replaced.
function Tile:fill_mask(mask, blocks, from) end

---Gives the scattered places within some metres of the columns.
---@param scatter terrane.Scatter
---@param reach number
---@return number[] xs
---@return number[] zs
function Tile:near(scatter, reach) end

---Draws the part of an object that lies in this tile, with its foot at a place in the world.
---@param object terrane.Object
---@param x number
---@param y number
---@param z number
---@param options? { turns?: number, mirrored?: boolean, rooted?: boolean }
function Tile:place(object, x, y, z, options) end

---Gives a column its biome.
---@param column integer
---@param biome terrane.Biome
---@param tint? integer
function Tile:biome(column, biome, tint) end

---Gives a biome to each cell of 4 m that a run touches.
---@param column integer
---@param y0 number
---@param y1 number
---@param biome terrane.Biome
function Tile:fill_biome(column, y0, y1, biome) end

---Describes the trees around a column, for the far view.
---@param column integer
---@param block terrane.Block
---@param height number
---@param percent number
function Tile:canopy(column, block, height, percent) end

---Gives where the landscape brushes put ground that was generated at y.
---@param column integer
---@param y number
---@return number
function Tile:steer(column, y) end

---@param column integer
---@return terrane.Guide
function Tile:guide(column) end

---Gives the guides at other places, within the generator's guide_reach.
---@param xs number[]
---@param zs number[]
---@return terrane.Guide[]
function Tile:guides(xs, zs) end

---Gives whether any landscape brush reaches this tile.
---@return boolean
function Tile:guided() end

---Gives a field a value for each column. It costs nothing unless someone is looking at that field.
---@param field terrane.Field
---@param values number[]
function Tile:show(field, values) end

---Gives whether someone is looking at a field.
---@param field terrane.Field
---@return boolean
function Tile:wants(field) end

---Tells the user what had to be left out.
---@param message string
function Tile:warn(message) end

---Says that slow work is advancing.
function Tile:progress() end

---@return boolean
function Tile:cancelled() end

---@class terrane.Noise
local Noise = {}

---@param xs number[]
---@param zs number[]
---@return number[]
function Noise:sample(xs, zs) end

---@param xs number[]
---@param ys number[]
---@param zs number[]
---@return number[]
function Noise:sample3(xs, ys, zs) end

---Gives, for each height, a list of the values at all the places.
---@param xs number[]
---@param zs number[]
---@param ys number[]
---@return number[][]
function Noise:levels(xs, zs, ys) end

---Gives the places, moved.
---@param metres number
---@param xs number[]
---@param zs number[]
---@return number[] xs
---@return number[] zs
function Noise:warp(metres, xs, zs) end

---Gives the points, moved.
---@param metres number
---@param xs number[]
---@param ys number[]
---@param zs number[]
---@return number[] xs
---@return number[] ys
---@return number[] zs
function Noise:warp3(metres, xs, ys, zs) end

---@param xs number[]
---@param zs number[]
---@return number[] values
---@return number[] slopes_x
---@return number[] slopes_z
function Noise:slope(xs, zs) end

---Cuts gullies down the slope.
---@param xs number[]
---@param zs number[]
---@param depths number[]
---@param heights number[]
---@param slopes_x number[]
---@param slopes_z number[]
---@return number[] heights
---@return number[] slopes_x
---@return number[] slopes_z
function Noise:erode(xs, zs, depths, heights, slopes_x, slopes_z) end

---@class terrane.Density
local Density = {}

---Adds a noise, a number, or a list with a value for each of density:points().
---@param values terrane.Noise|terrane.Numbers
---@param weight? number
---@return terrane.Density
function Density:add(values, weight) end

---Moves the points at which later noises are sampled.
---@param noise terrane.Noise
---@param metres number
---@return terrane.Density
function Density:warp(noise, metres) end

---Passes every value through a spline.
---@param spline function
---@return terrane.Density
function Density:map(spline) end

---Gives the corners of the cells.
---@return number[] xs
---@return number[] ys
---@return number[] zs
function Density:points() end

---Gives each place's value at a height, or NaN outside its two heights.
---@param heights terrane.Numbers
---@return number[]
function Density:at(heights) end

---Gives the voxels between the two heights whose value is above a threshold.
---@param threshold number
---@return terrane.Mask
function Density:above(threshold) end

---Gives all up to the low height, and above it the voxels whose value beats a threshold that rises from -1 to 1.
---@return terrane.Mask
function Density:ground() end

---@class terrane.Mask
local Mask = {}

---Gives the y of each place's highest voxel.
---@return integer[]
function Mask:tops() end

---Gives the top voxels of every run.
---@param depth integer
---@return terrane.Mask
function Mask:skin(depth) end

---Gives a place's runs of { low, high }, from the bottom up.
---@param place integer
---@return integer[][]
function Mask:runs(place) end

---@class terrane.Scatter
---@field density number Places in a square metre.
local Scatter = {}

---@param x0 number
---@param z0 number
---@param x1 number
---@param z1 number
---@return number[] xs
---@return number[] zs
function Scatter:within(x0, z0, x1, z1) end

---@class terrane.Image
---@field width integer
---@field height integer
local Image = {}

---Gives the levels from 0 to 1, or the colours, at pixels that count from 0 in the top left corner.
---@param xs terrane.Numbers
---@param ys terrane.Numbers
---@return any
function Image:sample(xs, ys) end

---@class terrane.Script
---@field description? string
---@field settings? terrane.Setting[]
---@field run fun(world: terrane.EditedWorld)

---The world that a script edits. It has no biome, object, field, propose_height or bounds.
---@class terrane.EditedWorld: terrane.World
---@field selection? { x0: integer, y0: integer, z0: integer, x1: integer, y1: integer, z1: integer }
---@field args string[]
local EditedWorld = {}

---Checks a typed block, and gives its state.
---@param typed string
---@return string
function EditedWorld:block(typed) end

---@param x number
---@param y number
---@param z number
---@return string
function EditedWorld:get(x, y, z) end

---Says whether the block there is one of those wanted. A property that is left out matches any value.
---@param x number
---@param y number
---@param z number
---@param wanted string|string[]
---@return boolean
function EditedWorld:is(x, y, z, wanted) end

---@param x number
---@param y number
---@param z number
---@param block string
function EditedWorld:set(x, y, z, block) end

---@param x0 number
---@param y0 number
---@param z0 number
---@param x1 number
---@param y1 number
---@param z1 number
---@param block string
function EditedWorld:fill(x0, y0, z0, x1, y1, z1, block) end

---Gives the y of the land's top solid block, without trees and voxel layers.
---@param x number
---@param z number
---@return integer?
function EditedWorld:ground(x, z) end

---Gives the y of the top of the water over the ground.
---@param x number
---@param z number
---@return integer?
function EditedWorld:water(x, z) end

---Gives the y of the highest block of any kind.
---@param x number
---@param z number
---@return integer?
function EditedWorld:top(x, z) end

---@param x number
---@param z number
---@return string
function EditedWorld:biome_at(x, z) end

---@return string[]
function EditedWorld:layers() end

---Sends what is set and filled from now on to a voxel layer.
---@param name? string
function EditedWorld:use_layer(name) end

---Runs an operation, such as "edit.road", "layer.add" or "import", with a command's options.
---@param operation string
---@param options? table<string, any>
---@return { changed: integer, id: integer? }
function EditedWorld:run(operation, options) end

---@class terrane.Object
---@field reach integer How far it extends from its foot along x or z.
---@field height integer
