// Converts between the engine's types and those of runtime.h. A game's mistake throws Exception.
#pragma once

#include "landscape/area.hpp"

#include <terrane/runtime.h>

#include <algorithm>
#include <cstring>

namespace terrane {

TerraneStatus statusOf(ErrorCode code);

inline TerraneArea toAbi(const Area& area)
{
    return {area.min.x, area.min.y, area.max.x, area.max.y};
}

/// Requires a box that lies in the world, and whose corners are in order.
Box checkedBox(const TerraneBox& box);
/// Also requires an array that holds it.
Box checkedBox(const TerraneBox& box, const void* array, std::size_t capacity);

template <class Value>
Value& required(Value* pointer, std::string_view name)
{
    if (pointer == nullptr)
        throwError(ErrorCode::Invalid, "`{}` is NULL", name);
    return *pointer;
}

/// Returns how many bytes of a game's struct this release knows.
template <class Table>
std::size_t knownSize(const Table* table, std::string_view name)
{
    // No struct has grown yet. When one does, its first size goes here.
    if (required(table, name).size < sizeof(Table))
        throwError(ErrorCode::Invalid, "the size of `{}` is {}; set it to the struct's sizeof", name, table->size);
    return sizeof(Table);
}

template <class Table>
Table copyIn(const Table* table, std::string_view name)
{
    Table copy{};
    std::memcpy(&copy, table, knownSize(table, name));
    return copy;
}

/// Fills in a game's struct, whose `size` then says how much was written.
template <class Table>
void copyOut(Table value, Table* table, std::string_view name)
{
    value.size = static_cast<std::uint32_t>(knownSize(table, name));
    std::memcpy(table, &value, value.size);
}

} // namespace terrane
