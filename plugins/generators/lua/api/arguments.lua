-- Checks of what scripts pass in.

-- `locate` adds the script's file and line.
local function fail(...) error(format(...), 0) end

local function expect(value, kind, what)
    if type(value) ~= kind then fail("%s must be a %s, not %s", what, kind, type(value)) end
    return value
end

local function optional(value, default, what)
    if value == nil then return default end
    return expect(value, type(default), what)
end

local function real(value, what)
    if expect(value, "number", what) ~= value then fail("%s is not a number (NaN)", what) end
    return value
end

local function whole(value, what) return floor(max(min(real(value, what), 1e9), -1e9)) end

local highestBlock = 0

local function blockNumber(block)
    if not (expect(block, "number", "the block") >= 0 and block <= highestBlock) then
        fail("%s is not a number that world:block gave", block)
    end
    return block
end

local function columnIndex(column)
    if not (expect(column, "number", "the column") >= 1 and column <= area) then
        fail("columns are numbered from 1 to 1024, not %s", column)
    end
    return floor(column) - 1
end

-- Returns the index of a name, counting from 0 as the SDK's enumerations do. nil chooses the first.
local function choose(value, names, what)
    for index, name in ipairs(names) do
        if value == name or value == nil then return index - 1 end
    end
    fail("%s must be one of %s, not %s", what, concat(names, ", "), tostring(value))
end

-- A misspelt option would otherwise do nothing, silently.
local function options(given, known, what)
    for key in pairs(expect(given, "table", what)) do choose(key, known, "each key of " .. what) end
    return given
end

-- Returns the script's own frames as "file:line", from the innermost outward.
local function scriptFrames(thread, limit)
    local frames = {}
    for level = 0, 200 do
        local frame = debug.getinfo(thread, level, "Sln")
        if not frame or #frames == limit then break end
        local file = scriptFiles[frame.source]
        -- A frame in which Lua itself raised the error has lost its line, but the message gives it.
        if file and frame.currentline > 0 then
            frames[#frames + 1] = { place = format("%s:%d", file, frame.currentline), name = frame.name }
        end
    end
    return frames
end

local function warn(message)
    if call.canvas then
        call.canvas.warn(call.canvas, message)
    elseif call.creating and call.declares then
        call.setup.warn(call.setup, message)
    end
end

-- This is no error, since Lua passes on all that a function in the last place returns, and that may be harmless.
local function warnOfExtra(name, count)
    if call.warned[name] then return end
    call.warned[name] = true
    local frame = scriptFrames(coroutine.running(), 1)[1]
    warn(format("%s%s takes %d argument%s, and ignores the rest", frame and frame.place .. ": " or "", name, count,
        count == 1 and "" or "s"))
end

-- Checks a call of a method that takes `count` arguments. `extra` is the one after those.
local function method(isRightSelf, name, count, extra)
    if not isRightSelf then fail("call %s with a colon, not a dot", name) end
    if extra ~= nil then warnOfExtra(name, count) end
end

-- Returns what one of the services made.
local function made(result)
    if result == nil or result == false then fail("%s", ffi.string(host.problem(store))) end
    return result
end

-- Makes a kind of object whose private part scripts cannot reach.
local function class(name)
    local methods, parts = { __metatable = name }, setmetatable({}, { __mode = "k" })
    methods.__index = methods
    local function new(part, fields)
        local object = setmetatable(fields or {}, methods)
        parts[object] = part
        return object
    end
    return methods, new, parts
end
