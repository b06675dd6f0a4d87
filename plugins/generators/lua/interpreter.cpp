#include "interpreter.hpp"

#include "api_source.hpp"

#include <lua.hpp>
#include <terrane/setup.hpp>

#include <stdexcept>

namespace lua {
namespace {

/// `Host` in api/abi.lua.
struct Host {
    const TerraneNoiseAbility* noise = hostNoise;
    std::uint64_t (*seed)(const TerraneSetup*, const char*) = [](const TerraneSetup* setup, const char* purpose) {
        return terrane::sdk::Setup(*setup, *hostNoise).seed(purpose);
    };
    double (*random)(std::uint64_t, int, int, int) = [](std::uint64_t bits, int x, int z, int index) -> double {
        return terrane::sdk::Random(bits, x, z, index).unit();
    };
};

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

/// The bottom of the stack holds the API's one function from here on.
Interpreter::Interpreter(const Source& source) : owner_(luaL_newstate(), lua_close), state_(owner_.get())
{
    if (!state_)
        throw std::bad_alloc();
    static const Host host;
    luaL_openlibs(state_);
    if (luaL_loadbuffer(state_, apiSource.data(), apiSource.size(), "=api") != 0)
        throwTopOf(state_);
    pushPointer(state_, &host);
    if (lua_pcall(state_, 1, 1, 0) != 0)
        throwTopOf(state_);

    begin("load");
    lua_pushlstring(state_, source.name.data(), source.name.size());
    lua_pushlstring(state_, source.text.data(), source.text.size());
    finish();
    description_ = {text("id"),
                    text("name"),
                    text("description"),
                    static_cast<std::uint32_t>(number("version")),
                    static_cast<int>(number("guide_reach")),
                    {}};
    for (int index = 1; lua_rawgeti(state_, -1, index), lua_istable(state_, -1); lua_pop(state_, 1), ++index)
        description_.settings.push_back({static_cast<std::uint32_t>(number("type")), text("key"), text("label"),
                                         text("help"), text("default"), text("choices"), number("min"), number("max")});
}

void Interpreter::create(const TerraneSetup& setup, bool declares)
{
    begin("create");
    pushPointer(state_, &setup);
    lua_pushboolean(state_, static_cast<int>(declares));
    finish();
}

void Interpreter::fill(const TerraneTileRequest& request, TerraneTile& tile)
{
    begin("fill");
    pushPointer(state_, &request);
    pushPointer(state_, &tile);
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
    lua_settop(state_, 1);
    lua_pushvalue(state_, 1);
    lua_pushstring(state_, entry);
}

/// Leaves the result on top.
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
