#include "interpreter.hpp"

#include "api_source.hpp"

#include <lua.hpp>

#include <stdexcept>

namespace lua {
namespace {

void pushPointer(lua_State* state, const void* pointer)
{
    lua_pushlightuserdata(state, const_cast<void*>(pointer));
}

[[noreturn]] void throwTopOf(lua_State* state)
{
    const char* message = lua_tostring(state, -1);
    throw std::runtime_error(message ? message : "it raised an error that is not text");
}

} // namespace

/// The API returns one function, which stays at the bottom of the Lua stack.
Interpreter::Interpreter(const Source& source, Purpose purpose)
    : owner_(luaL_newstate(), lua_close), state_(owner_.get())
{
    if (!state_)
        throw std::bad_alloc();
    luaL_openlibs(state_);
    if (luaL_loadbuffer(state_, apiSource.data(), apiSource.size(), "=api") != 0)
        throwTopOf(state_);
    pushPointer(state_, &services());
    pushPointer(state_, &store_);
    lua_pushlstring(state_, cDeclarations.data(), cDeclarations.size());
    if (lua_pcall(state_, 3, 1, 0) != 0)
        throwTopOf(state_);

    begin(purpose == Purpose::Editing ? "load_editing" : "load");
    lua_pushlstring(state_, source.name.data(), source.name.size());
    lua_pushlstring(state_, source.text.data(), source.text.size());
    lua_newtable(state_);
    for (const auto& [path, module] : source.modules) {
        lua_pushlstring(state_, module.data(), module.size());
        lua_setfield(state_, -2, path.c_str());
    }
    finish();
    description_ = {text("id"),
                    text("name"),
                    text("description"),
                    static_cast<std::uint32_t>(number("version")),
                    static_cast<int>(number("guide_reach")),
                    {}};
    for (int index = 1; lua_rawgeti(state_, -1, index), lua_istable(state_, -1); lua_pop(state_, 1), ++index)
        description_.settings.push_back({static_cast<std::uint32_t>(number("type")), text("key"), text("label"),
                                         text("help"), text("default"), text("choices"), number("min"), number("max"),
                                         static_cast<std::uint32_t>(number("flags"))});
}

void Interpreter::create(const TerraneSetup& setup, bool declares, const TerraneTile* waiting)
{
    begin("create");
    pushPointer(state_, &setup);
    lua_pushboolean(state_, static_cast<int>(declares));
    pushPointer(state_, waiting);
    finish();
}

void Interpreter::fill(const TerraneTileRequest& request, TerraneTile& tile)
{
    if (!tile.profiling)
        profiler_.reset();
    else if (!profiler_)
        profiler_.emplace(state_);
    begin("fill");
    pushPointer(state_, &request);
    pushPointer(state_, &tile);
    finish();
    if (profiler_)
        profiler_->report(tile);
}

void Interpreter::edit(const TerraneSetup& setup, TerraneEditor& editor)
{
    begin("edit");
    pushPointer(state_, &setup);
    pushPointer(state_, &editor);
    finish();
}

TerraneSpawn Interpreter::spawn()
{
    begin("spawn");
    finish();
    return {static_cast<int>(number("x")), static_cast<int>(number("z")), static_cast<float>(number("yaw"))};
}

void Interpreter::begin(const char* entry)
{
    store_.passing.clear();
    lua_settop(state_, 1);
    lua_pushvalue(state_, 1);
    lua_pushstring(state_, entry);
}

/// Makes the call that `begin` started, and leaves its result on top of the stack.
void Interpreter::finish()
{
    if (lua_pcall(state_, lua_gettop(state_) - 2, 2, 0) != 0 || lua_toboolean(state_, -2) == 0)
        throwTopOf(state_);
}

std::string Interpreter::text(const char* field)
{
    lua_getfield(state_, -1, field);
    const char* found = lua_tostring(state_, -1);
    std::string value = found ? found : "";
    lua_pop(state_, 1);
    return value;
}

double Interpreter::number(const char* field)
{
    lua_getfield(state_, -1, field);
    const double value = lua_tonumber(state_, -1);
    lua_pop(state_, 1);
    return value;
}

} // namespace lua
