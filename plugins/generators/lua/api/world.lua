-- The world that `create` is given.

local forms = { "opaque", "cutout", "water", "glass", "plant" }
local patterns = { "plain", "fine", "coarse", "rock", "turf", "ore", "bark", "planks", "bricks", "cobbles", "leaves",
    "water", "glass", "blades", "flower" }


-- Each thread runs `create` for itself, and only the first to do so `declares` anything to the host.
local function makeWorld(setup, settings, declares, waiting)
    local world = { min_y = setup.min_y, max_y = setup.max_y, settings = {} }
    for _, setting in ipairs(settings) do
        local key = setting.key
        if setting.type > 2 then
            world.settings[key] = ffi.string(setup.text(setup, key))
        elseif setting.type == 2 then
            world.settings[key] = setup.number(setup, key) ~= 0
        else
            world.settings[key] = setup.number(setup, key)
        end
    end
    setmetatable(world.settings, { __index = function(_, key) fail("there is no setting %s", tostring(key)) end })

    local function declaring(what)
        if not call.creating then fail("%s can only be declared in create", what) end
        return declares
    end

    function world:block(state, look, extra)
        method(self == world, "world:block", 2, extra)
        expect(state, "string", "a block's name")
        if look ~= nil then
            options(look, { "colour", "form", "pattern", "emission", "tinted", "vegetation" }, "a look")
            local described = ffi.new("TerraneBlockLook", ffi.sizeof "TerraneBlockLook",
                whole(look.colour, "the colour"), 1 + choose(look.form, forms, "the form"),
                choose(look.pattern, patterns, "the pattern"),
                whole(look.emission or 0, "the emission"), (look.tinted and 1 or 0) + (look.vegetation and 2 or 0))
            if declaring "a look" then setup.declare_look(setup, state, described) end
        end
        local number = setup.block(setup, state)
        if number == 0 and not find(lower(state), "air%s*$") then
            fail("%q is not a block; write one such as stone, oak_log[axis=x] or color:#ff9900", state)
        end
        highestBlock = max(highestBlock, number)
        return number
    end

    local biomes = 0
    function world:biome(id, tint, extra)
        method(self == world, "world:biome", 2, extra)
        expect(id, "string", "a biome's id")
        if declaring "a biome" then setup.declare_biome(setup, id, whole(tint or 0, "the tint")) end
        biomes = biomes + 1
        return biomes - 1
    end

    function world:noise(purpose, given, extra)
        method(self == world, "world:noise", 2, extra)
        given = options(given or {}, { "wavelength", "octaves", "gain", "lacunarity", "kind", "ridged" }, "a noise")
        local wavelength = optional(given.wavelength, 100, "the wavelength")
        if not (wavelength > 0) then fail("the wavelength must be above 0") end
        return newNoise(ffi.new("TerraneNoise",
            choose(given.kind, { "gradient", "cell_distance", "cell_edge", "cell_value" }, "the kind"),
            given.ridged and 1 or 0, host.seed(setup, expect(purpose, "string", "a noise's name")),
            max(whole(given.octaves or 1, "the octaves"), 1), wavelength,
            optional(given.lacunarity, 2, "the lacunarity"), optional(given.gain, 0.5, "the gain")))
    end

    local function define(name, count, work)
        world[name] = function(self, ...)
            method(self == world, "world:" .. name, count, (select(count + 1, ...)))
            return work(...)
        end
    end
    local function seedOf(purpose) return host.seed(setup, expect(purpose, "string", "its name")) end

    define("random", 1, function(purpose) return makeRandom(seedOf(purpose)) end)
    define("density", 5, makeDensity)
    define("spline", 2, function(points, given)
        declaring "a spline"
        return makeSpline(points, given)
    end)
    define("climate", 1, function(zones)
        declaring "a climate"
        return makeClimate(zones)
    end)
    define("read", 1, readFile)
    define("files", 1, listFiles)
    define("image", 2, loadImage)
    define("object", 1, makeObject)
    define("scatter", 2, function(purpose, spacing) return makeScatter(seedOf(purpose), spacing) end)

    local fields = 0
    define("field", 3, function(name, low, high)
        expect(name, "string", "a field's name")
        low, high = real(low or 0, "a field's low end"), real(high or low or 0, "a field's high end")
        if declaring "a field" then setup.declare_field(setup, name, low, high) end
        fields = fields + 1
        return newField(fields)
    end)
    define("propose_height", 2, function(low, high)
        low, high = whole(low, "the lowest y"), whole(high, "the highest y")
        if declaring "a height" then setup.propose_height(setup, low, high) end
    end)
    define("bounds", 4, function(x0, z0, x1, z1)
        x0, z0, x1, z1 = whole(x0, "x"), whole(z0, "z"), whole(x1, "x"), whole(z1, "z")
        if declaring "bounds" then setup.declare_bounds(setup, x0, z0, x1, z1) end
    end)
    define("warn", 1, function(message) warn(expect(message, "string", "the message")) end)
    define("progress", 1, function(done)
        real(done, "the share that is done")
        if not call.creating then fail("world:progress is for create; a tile has tile:progress") end
        if waiting ~= nil then waiting.progress(waiting) end
        if declares and not setup.progress(setup, done) then fail("it was cancelled") end
    end)

    return world, define
end
