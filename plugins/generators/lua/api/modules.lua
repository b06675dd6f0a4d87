-- Loads the script and its modules, from the text that the host gave.

local function runFile(path, text, globals, ...)
    scriptFiles["@" .. path] = path
    local isModule = ... ~= nil
    local function refuse(why) fail("%s", isModule and format("%s cannot be loaded: %s", path, why) or why) end
    if byte(text, 1) == 27 then refuse "it is bytecode, and only source is loaded" end
    if find(text, "\0", 1, true) then refuse "it is not UTF-8 text; save it as UTF-8" end
    local chunk, problem = load(text, "@" .. path, "t", globals)
    if not chunk then fail("%s", problem) end
    return chunk(...)
end

-- A project that was written on Windows or macOS may name its files in another letter case.
local function findModule(name, sources)
    local stem = gsub(name, "%.", "/")
    for _, wanted in ipairs { stem .. ".lua", stem .. "/init.lua" } do
        if sources[wanted] then return wanted end
        local found = {}
        for path in pairs(sources) do
            if lower(path) == lower(wanted) then found[#found + 1] = path end
        end
        table.sort(found)
        if found[2] then fail("the module %s could be %s or %s; write it in the same letter case", name, found[1], found[2]) end
        if found[1] then return found[1] end
    end
    fail("there is no module %s: the generator's folder has neither %s.lua nor %s/init.lua", name, stem, stem)
end

local function makeRequire(sources, globals)
    local results, running = {}, {}
    return function(name)
        local path = findModule(expect(name, "string", "a module's name"), sources)
        if results[path] ~= nil then return results[path] end
        if running[path] then fail("the module %s requires itself, perhaps through others, or has failed before", name) end
        running[path] = true
        local result = runFile(path, sources[path], globals, name)
        results[path] = result == nil or result
        return results[path]
    end
end
