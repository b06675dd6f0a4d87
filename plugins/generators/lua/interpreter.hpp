#pragma once

#include "profiler.hpp"
#include "services.hpp"

#include <terrane/generator.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct lua_State;

namespace lua {

using terrane::sdk::detail::hostNoise;

struct Source {
    std::string name, text;
    /// Maps the paths of its modules to their text.
    std::map<std::string, std::string> modules{};
};

struct ScriptSetting {
    std::uint32_t type;
    std::string key, label, help, initial, choices;
    double minimum, maximum;
    std::uint32_t flags;
};

struct ScriptDescription {
    std::string id, name, text;
    std::uint32_t version;
    /// This is negative if the script does not follow guides.
    int guideReach;
    std::vector<ScriptSetting> settings;
};

/// One Lua state with a script loaded behind the API in api/. A script's error is thrown. One thread at a time.
class Interpreter {
public:
    enum class Purpose : std::uint8_t { Generating, Editing };

    explicit Interpreter(const Source& source, Purpose purpose = Purpose::Generating);
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;

    const ScriptDescription& description() const { return description_; }
    /// Only an instance's first interpreter `declares` looks and biomes to the host. A later one reports its progress
    /// to the tile that waits for it, if there is one.
    void create(const TerraneSetup& setup, bool declares, const TerraneTile* waiting);
    void fill(const TerraneTileRequest& request, TerraneTile& tile);
    TerraneSpawn spawn();
    void edit(const TerraneSetup& setup, TerraneEditor& editor);

private:
    void begin(const char* entry);
    void finish();
    std::string text(const char* field);
    double number(const char* field);

    LuaStore store_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> owner_;
    lua_State* state_;
    ScriptDescription description_;
    std::optional<Profiler> profiler_;
};

} // namespace lua
