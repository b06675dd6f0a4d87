-- The files of this folder are joined into one trusted chunk, in the order that CMakeLists.txt gives. It calls the C ABI
-- through the FFI, which the JIT compiles to direct calls. Scripts get only closures and plain tables, and nothing to
-- reach the FFI with.

local ffi = require "ffi"
local newTable = require "table.new"
local host, store, declarations = ... -- from interpreter.cpp; the build makes the declarations from the C headers

ffi.cdef(declarations)
host, store = ffi.cast("const struct LuaServices*", host), ffi.cast("LuaStore*", store)

local floor, ceil, min, max, band, rshift = math.floor, math.ceil, math.min, math.max, bit.band, bit.rshift
-- Scripts have their own string table, and strings' methods lead there. So this chunk calls no method of a string.
local concat, format, find, gsub, byte, lower = table.concat, string.format, string.find, string.gsub, string.byte, string.lower
local side, area = ffi.C.TERRANE_TILE_SIDE, ffi.C.TERRANE_TILE_COLUMNS

-- The state of the present call into the script. `canvas` and `request` are set only while a tile is being filled.
local call = { number = 0, creating = false, setup = nil, declares = false, canvas = nil, request = nil, warned = {} }
-- Maps the chunk names of the script and its modules to their paths.
local scriptFiles = {}

-- The JIT counts tail calls against this limit, and gives up for good on a function that often passes it. One call of the
-- API makes several, so the default of 15 would leave scripts to the interpreter.
jit.opt.start("loopunroll=200")
