-- The world that an editing script's `run` is given.

local noLevel = -2 ^ 31

local function listOfTexts(texts)
    local list = {}
    while texts[#list] ~= nil do list[#list + 1] = ffi.string(texts[#list]) end
    return list
end

-- Writes a value as a command takes it. A list of numbers is one value, such as a place.
local function optionText(value, name)
    if type(value) == "number" then return format("%.14g", value) end
    if type(value) == "string" or type(value) == "boolean" then return tostring(value) end
    local parts = {}
    for at, part in ipairs(expect(value, "table", "the option " .. name)) do
        parts[at] = optionText(expect(part, "number", "each part of the option " .. name))
    end
    return concat(parts, ",")
end

local function packOptions(given)
    local keys, names, values = {}, {}, {}
    for key in pairs(expect(given, "table", "an operation's options")) do
        keys[#keys + 1] = expect(key, "string", "an option's name")
    end
    table.sort(keys)
    for _, key in ipairs(keys) do
        local value = given[key]
        for _, each in ipairs(type(value) == "table" and type(value[1]) ~= "number" and value or { value }) do
            names[#names + 1], values[#values + 1] = gsub(key, "-", "_"), optionText(each, key)
        end
    end
    return names, values
end

local function makeEditedWorld(editor, setup, settings)
    local world, define = makeWorld(setup, settings, true, nil)
    for _, name in ipairs { "biome", "object", "field", "propose_height", "bounds" } do world[name] = nil end
    world.args = listOfTexts(editor.arguments)
    if editor.selection ~= nil then
        local corners = unpackInto(editor.selection, 6)
        world.selection = corners
        corners.x0, corners.y0, corners.z0, corners.x1, corners.y1, corners.z1 = unpack(corners)
    end

    local function check(succeeded)
        if not succeeded then fail("%s", ffi.string(editor.problem(editor))) end
    end

    local numbers, states = {}, {}
    local function numberOf(typed)
        local number = numbers[typed]
        if number then return number end
        number = editor.block(editor, expect(typed, "string", "the block"))
        check(number ~= anyBlock)
        numbers[typed] = number
        return number
    end
    local function stateOf(number)
        local state = states[number]
        if state then return state end
        state = ffi.string(editor.state(editor, number))
        states[number], numbers[state] = state, number
        return state
    end

    function world:get(x, y, z, extra)
        method(self == world, "world:get", 3, extra)
        local number = editor.get(editor, whole(x, "x"), whole(y, "y"), whole(z, "z"))
        check(number ~= anyBlock)
        return stateOf(number)
    end

    -- A script asks this of the same few pairs for every block, and each answer parses a state.
    local answers = {}
    local function matches(number, typed)
        local wanted = numberOf(typed)
        local pair = number * 2 ^ 24 + wanted
        if answers[pair] == nil then answers[pair] = editor.matches(editor, number, wanted) end
        return answers[pair]
    end

    function world:is(x, y, z, wanted, extra)
        method(self == world, "world:is", 4, extra)
        local number = editor.get(editor, whole(x, "x"), whole(y, "y"), whole(z, "z"))
        check(number ~= anyBlock)
        if type(wanted) ~= "table" then return matches(number, wanted) end
        local isAny = false
        for _, each in ipairs(wanted) do isAny = matches(number, each) or isAny end
        return isAny
    end

    function world:set(x, y, z, block, extra)
        method(self == world, "world:set", 4, extra)
        x, y, z = whole(x, "x"), whole(y, "y"), whole(z, "z")
        check(editor.fill(editor, x, y, z, x, y, z, numberOf(block)))
    end

    function world:fill(x0, y0, z0, x1, y1, z1, block, extra)
        method(self == world, "world:fill", 7, extra)
        check(editor.fill(editor, whole(x0, "x"), whole(y0, "y"), whole(z0, "z"), whole(x1, "x"), whole(y1, "y"),
            whole(z1, "z"), numberOf(block)))
    end

    local column = ffi.new("TerraneEditorColumn", ffi.sizeof "TerraneEditorColumn")
    local function level(y) return y ~= noLevel and y or nil end

    function world:ground(x, z, extra)
        method(self == world, "world:ground", 2, extra)
        check(editor.column(editor, whole(x, "x"), whole(z, "z"), column))
        return level(column.ground)
    end

    function world:water(x, z, extra)
        method(self == world, "world:water", 2, extra)
        check(editor.column(editor, whole(x, "x"), whole(z, "z"), column))
        return level(column.water)
    end

    function world:top(x, z, extra)
        method(self == world, "world:top", 2, extra)
        check(editor.top(editor, whole(x, "x"), whole(z, "z"), integers[1]))
        return level(integers[1][0])
    end

    define("biome_at", 2, function(x, z)
        check(editor.column(editor, whole(x, "x"), whole(z, "z"), column))
        return ffi.string(column.biome)
    end)
    define("block", 1, function(typed) return stateOf(numberOf(typed)) end)
    define("layers", 0, function() return listOfTexts(editor.layers(editor)) end)
    define("use_layer", 1, function(name) check(editor.use_layer(editor, optional(name, "", "a layer's name"))) end)
    define("run", 2, function(id, given)
        local names, values = packOptions(given or {})
        local results, nameList, valueList = ffi.new "int64_t[2]", ffi.new("const char*[?]", #names), ffi.new("const char*[?]", #names)
        for at = 1, #names do nameList[at - 1], valueList[at - 1] = names[at], values[at] end
        check(editor.run(editor, expect(id, "string", "an operation's id"), #names, nameList, valueList, results, results + 1))
        call.keptAlive = { names, values } -- The lists above point into these strings.
        return { changed = tonumber(results[0]), id = results[1] ~= 0 and tonumber(results[1]) or nil }
    end)
    return world
end
