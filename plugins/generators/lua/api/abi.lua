-- The files of this folder are joined into one trusted chunk, in the order that CMakeLists.txt gives. It calls the C ABI
-- through the FFI, which the JIT compiles to direct calls. Scripts get only closures and plain tables, and nothing to
-- reach the FFI with.

local ffi = require "ffi"
local newTable = require "table.new"
local host, declarations = ... -- from interpreter.cpp; the build makes the declarations from the C headers

ffi.cdef(declarations)
host = ffi.cast("const struct LuaServices*", host)

local floor, ceil, min, max, band, rshift = math.floor, math.ceil, math.min, math.max, bit.band, bit.rshift
-- Scripts have their own string table, and strings' methods lead there. So this chunk calls no method of a string.
local concat, format, find, gsub, byte, lower = table.concat, string.format, string.find, string.gsub, string.byte, string.lower
local side, area = ffi.C.TERRANE_TILE_SIDE, ffi.C.TERRANE_TILE_COLUMNS
