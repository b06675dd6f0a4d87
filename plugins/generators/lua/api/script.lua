-- Loads a script in its sandbox, and answers interpreter.cpp.

local function sandbox(modules)
    -- A script may change its libraries, so it gets copies of those that this chunk relies on.
    local globals = { _VERSION = _VERSION }
    for _, library in ipairs { "string", "table", "math", "bit" } do
        globals[library] = {}
        for name, value in pairs(_G[library]) do globals[library][name] = value end
    end
    for name in string.gmatch("assert error getmetatable ipairs next pairs pcall print rawequal rawget rawset select "
        .. "setmetatable tonumber tostring type unpack xpcall", "%S+") do
        globals[name] = _G[name]
    end
    globals.string.dump = nil
    getmetatable("").__index = globals.string
    function globals.math.random() fail("math.random would differ from run to run; use world:random") end
    globals.math.randomseed = globals.math.random
    globals.require = makeRequire(modules, globals)
    globals._G = globals
    return globals
end

local settingTypes = { "integer", "number", "toggle", "choice", "text", "block", "file" }

local function describeSetting(given)
    options(given, { "key", "label", "help", "default", "type", "min", "max", "choices", "patterns", "advanced" },
        "a setting")
    local key = expect(given.key, "string", "a setting's key")
    local default = given.default
    if given.type == "file" then
        if (default or "") ~= "" then fail("the file setting %s can have no default, since the user chooses it", key) end
        default = ""
    end
    if default == nil then fail("the setting %s needs a default", key) end
    local implied = given.choices and "choice" or ({ number = "number", boolean = "toggle" })[type(default)] or "text"
    local kind = choose(given.type or implied, settingTypes, "the type of the setting " .. key)
    local function limit(name) return kind > 1 and 0 or expect(given[name], "number", name .. " of the setting " .. key) end
    return {
        type = kind, key = key, label = optional(given.label, key, "a label"), help = optional(given.help, "", "help"),
        default = tostring(default), min = limit "min", max = limit "max",
        choices = concat(optional(given.choices or given.patterns, {}, "choices or patterns"), "|"),
        flags = optional(given.advanced, false, "advanced") and ffi.C.TERRANE_SETTING_IS_ADVANCED or 0,
    }
end

local fileName, description, create, fill, spawn
local entries, maxGuideReach = {}, ffi.C.TERRANE_LONGEST_GUIDE_REACH

function entries.load(name, text, modules)
    fileName = name
    local generator = expect(runFile(name, text, sandbox(modules)), "table", "what the script returns")
    create = expect(generator.create, "function", "generator.create")
    local id = expect(generator.id, "string", "generator.id")
    guideReach = generator.guide_reach and whole(generator.guide_reach, "generator.guide_reach")
    if guideReach and (guideReach < 0 or guideReach > maxGuideReach) then
        fail("generator.guide_reach must be from 0 to %d", maxGuideReach)
    end
    description = {
        id = id, name = optional(generator.name, id, "generator.name"),
        description = optional(generator.description, "", "generator.description"),
        version = max(whole(generator.version or 1, "generator.version"), 0),
        guide_reach = guideReach or -1,
    }
    for index, setting in ipairs(optional(generator.settings, {}, "generator.settings")) do
        description[index] = describeSetting(setting)
    end
    return description
end

local run

function entries.load_editing(name, text, modules)
    fileName = name
    local script = expect(runFile(name, text, sandbox(modules)), "table", "what the script returns")
    run = expect(script.run, "function", "script.run")
    description = { description = optional(script.description, "", "script.description") }
    for index, setting in ipairs(optional(script.settings, {}, "script.settings")) do
        description[index] = describeSetting(setting)
    end
    return description
end

function entries.edit(setup, editor)
    call.creating, call.setup, call.declares = true, ffi.cast("const TerraneSetup*", setup), true
    run(makeEditedWorld(ffi.cast("TerraneEditor*", editor), call.setup, description))
end

function entries.create(setup, declares, waiting)
    call.creating, call.setup, call.declares = true, ffi.cast("const TerraneSetup*", setup), declares
    fill, spawn = create((makeWorld(call.setup, description, declares, ffi.cast("const TerraneTile*", waiting))))
    call.creating = false
    expect(fill, "function", "what generator.create returns")
end

function entries.fill(request, tile)
    request = ffi.cast("const TerraneTileRequest*", request)
    call.request, call.canvas = request, ffi.cast("TerraneTile*", tile)
    west, north, step = request.x, request.z, request.step
    hasGuides = false
    fill(setmetatable({
        x = west, z = north, step = step, min_y = request.min_y, max_y = request.max_y,
        surface_only = request.surface_only,
    }, Tile))
end

function entries.spawn()
    if not spawn then return { x = 0, z = 0, yaw = 0 } end
    local x, z, yaw = spawn()
    return { x = whole(x, "the spawn's x"), z = whole(z, "the spawn's z"), yaw = optional(yaw, 0, "the spawn's yaw") }
end

-- Makes an error name the script's innermost line, and never one of the API's. The calls that led there follow.
local function locate(thread, problem)
    problem = gsub(tostring(problem), "^api:%d+: ", "")
    local frames, lines = scriptFrames(thread, 12), { problem }
    if not find(problem, "^.-:%d+: ") then lines[1] = format("%s: %s", frames[1] and frames[1].place or fileName, problem) end
    for at, frame in ipairs(frames) do
        local isRepeated = at > 1 and frame.place == frames[at - 1].place
        if not isRepeated and (at > 1 or not find(lines[1], frame.place .. ":", 1, true)) then
            lines[#lines + 1] = format("    called from %s%s", frame.place, frame.name and ", in " .. frame.name or "")
        end
    end
    return concat(lines, "\n")
end

-- Gives true and the result, or false and a message. A failed coroutine keeps its stack to be read, whereas the handler of
-- an xpcall may find no room to run after a stack overflow.
return function(entry, ...)
    call.number = call.number + 1
    if next(call.warned) then call.warned = {} end
    local thread = coroutine.create(entries[entry])
    local succeeded, result = coroutine.resume(thread, ...)
    call.canvas = nil
    if succeeded then return true, result end
    return false, locate(thread, result)
end
