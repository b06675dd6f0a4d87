-- The world that `create` is given.

local forms = { "opaque", "cutout", "water", "glass", "plant" }
local patterns = { "plain", "fine", "coarse", "rock", "turf", "ore", "bark", "planks", "bricks", "cobbles", "leaves",
    "water", "glass", "blades", "flower" }
local creating = false

-- Each thread runs `create` for itself, and only the first to do so `declares` anything to the host.
local function makeWorld(setup, settings, declares)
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
        if not creating then fail("%s can only be declared in create", what) end
        return declares
    end

    function world:block(state, look)
        method(world, self, "world:block")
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
    function world:biome(id, tint)
        method(world, self, "world:biome")
        expect(id, "string", "a biome's id")
        if declaring "a biome" then setup.declare_biome(setup, id, whole(tint or 0, "the tint")) end
        biomes = biomes + 1
        return biomes - 1
    end

    function world:noise(purpose, given)
        method(world, self, "world:noise")
        given = options(given or {}, { "wavelength", "octaves", "gain", "lacunarity", "kind", "ridged" }, "a noise")
        local wavelength = optional(given.wavelength, 100, "the wavelength")
        if not (wavelength > 0) then fail("the wavelength must be above 0") end
        local noise = setmetatable({}, Noise)
        noises[noise] = ffi.new("TerraneNoise",
            choose(given.kind, { "gradient", "cell_distance", "cell_edge", "cell_value" }, "the kind"),
            given.ridged and 1 or 0, host.seed(setup, expect(purpose, "string", "a noise's name")),
            max(whole(given.octaves or 1, "the octaves"), 1), wavelength,
            optional(given.lacunarity, 2, "the lacunarity"), optional(given.gain, 0.5, "the gain"))
        return noise
    end

    function world:random(purpose)
        method(world, self, "world:random")
        local seed = host.seed(setup, expect(purpose, "string", "its name"))
        return function(x, z, index) return host.random(seed, whole(x, "x"), whole(z, "z"), whole(index or 0, "n")) end
    end

    return world
end
