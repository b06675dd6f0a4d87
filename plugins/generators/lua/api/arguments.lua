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

local function whole(value, what)
    if expect(value, "number", what) ~= value then fail("%s is not a number (NaN)", what) end
    return floor(max(min(value, 1e9), -1e9))
end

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

local function method(object, self, name)
    if self ~= object then fail("call %s with a colon, not a dot", name) end
end
