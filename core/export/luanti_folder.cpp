#include "export/luanti_folder.hpp"

#include "base/text.hpp"
#include "formats/bytes.hpp"
#include "luanti/map_block.hpp"
#include "system/files.hpp"

namespace terrane {
namespace {

/// Luanti keeps no spawn in a world, and constructs only the nodes that it places itself.
constexpr std::string_view worldMod = R"(
local function place(player)
    player:set_pos(spawn)
    player:set_look_horizontal(math.rad(-yaw))
    return true
end
if not minetest.setting_get_pos("static_spawnpoint") then
    minetest.register_on_newplayer(place)
    minetest.register_on_respawnplayer(place)
    -- It goes first, so that a bed can still move the player.
    table.insert(minetest.registered_on_respawnplayers, 1, table.remove(minetest.registered_on_respawnplayers))
end

-- Chests, furnaces and signs get their inventories and forms when a player first comes near.
minetest.register_on_mods_loaded(function()
    local names = {}
    for name, node in pairs(minetest.registered_nodes) do
        if node.on_construct and (node.on_metadata_inventory_put or node.on_receive_fields) then
            table.insert(names, name)
        end
    end
    minetest.register_lbm({
        name = ":terrane_export:construct",
        nodenames = names,
        run_at_every_load = true,
        action = function(position, node)
            local stored = minetest.get_meta(position):to_table()
            if not next(stored.fields) and not next(stored.inventory) then
                minetest.registered_nodes[node.name].on_construct(position)
            end
        end,
    })
end)
)";

/// Returns the text of world.mt. It keeps those of an older world's settings that the export has no reason to change.
std::string worldSettingsOf(ExportJob& job, std::string_view game)
{
    const ExportRequest& request = job.request;
    const bool isCreative = request.gameMode != ExportRequest::GameMode::Survival;
    struct Setting {
        std::string value;
        bool replacesOld;
    };
    std::map<std::string_view, Setting> settings{
        {"gameid", {std::string(game), true}},
        {"world_name", {job.name(), !request.name.empty()}},
        {"creative_mode", {std::format("{}", isCreative), request.gameMode.has_value()}},
        {"enable_damage", {std::format("{}", !isCreative), request.gameMode.has_value()}},
        {"backend", {"sqlite3", true}},
        {"player_backend", {"sqlite3", true}},
        {"mod_storage_backend", {"sqlite3", true}},
        {"auth_backend", {"sqlite3", false}}};
    const std::filesystem::path oldFile = request.target / "world.mt";
    const std::string old = is_regular_file(oldFile) ? readWhole(oldFile) : "";
    std::string kept;
    for (const std::string_view line : split(trimmed(old), '\n')) {
        const std::vector<std::string_view> sides = split(line, '=');
        const auto ours = settings.find(sides.empty() ? "" : sides.front());
        if (ours == settings.end()) {
            kept += std::format("{}\n", line);
        } else if (!ours->second.replacesOld) {
            ours->second.value = trimmed(line.substr(line.find('=') + 1));
        } else if (ours->first == "gameid" && sides.back() != game && sides.back() != std::format("{}_game", game)) {
            job.warn(std::format("the old world was for the game {}, and this one is for {}", sides.back(), game), {},
                     {}, "a mapping of nodes names another game");
        }
    }
    std::string text;
    for (const auto& [key, setting] : settings)
        text += std::format("{} = {}\n", key, setting.value);
    return text + kept;
}

} // namespace

LuantiMapFile::LuantiMapFile(const std::filesystem::path& file) : database_(file, Database::Access::Create)
{
    // Every release reads this table, though those from 5.12 on make another. An unfinished file is never installed, so
    // it needs no journal.
    database_.runScript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
                        "CREATE TABLE blocks (pos INT NOT NULL PRIMARY KEY, data BLOB)");
}

void LuantiMapFile::appendRecord(std::string& records, glm::ivec3 position, std::string_view block)
{
    append(records, (std::int64_t{position.z} * 4096 + position.y) * 4096 + position.x);
    append(records, static_cast<std::uint32_t>(block.size()));
    records += block;
}

void LuantiMapFile::add(std::string_view records)
{
    for (ByteReader<> in(records); !in.rest().empty();) {
        const auto position = in.get<std::int64_t>();
        database_.run("INSERT INTO blocks VALUES (?, ?)", position,
                      std::as_bytes(std::span(in.take(in.get<std::uint32_t>()))));
    }
}

void writeLuantiSettings(ExportJob& job, const std::filesystem::path& folder, std::string_view game)
{
    writeFile(folder / "world.mt", worldSettingsOf(job, game));
    // The game makes air around the export. It lights each of its chunks as a whole, so they must be single map blocks.
    writeFile(folder / "map_meta.txt",
              std::format("mg_name = singlenode\nchunksize = 1\nmg_flags = light\nseed = {}\n[end_of_params]\n",
                          static_cast<std::uint64_t>(job.generator.recipe().seed)));

    const auto [feet, yaw] = job.spawn();
    const std::filesystem::path mod = folder / "worldmods/terrane_export";
    create_directories(mod);
    writeFile(mod / "mod.conf", "name = terrane_export\ndescription = Places new players, and sets up chests\n");
    writeFile(mod / "init.lua", std::format("local spawn, yaw = vector.new({}, {}, {}), {}\n{}", feet.x, feet.y - 0.5,
                                            mirroredZ(feet.z), yaw, worldMod));
}

SaveFolder::Role roleInLuantiWorld(const std::filesystem::path& file)
{
    const std::string name = file.generic_string();
    const bool isState = std::ranges::any_of(
        split("world.mt map_meta.txt env_meta.txt force_loaded.txt map.sqlite map.sqlite-* players.sqlite "
              "players.sqlite-* "
              "mod_storage.sqlite mod_storage.sqlite-* rollback.sqlite players/* mod_storage/* beds_spawns homes "
              "worldmods/terrane_export/init.lua worldmods/terrane_export/mod.conf",
              ' '),
        std::bind_front(matchesPattern, name));
    return isState ? SaveFolder::Role::State : SaveFolder::Role::None;
}

SaveType::Content contentOfLuantiWorld(const std::filesystem::path& folder)
{
    if (exists(folder / "world.mt"))
        return SaveType::Content::WholeSave;
    return exists(folder / "map.sqlite") ? SaveType::Content::Land : SaveType::Content::Nothing;
}

/// The server holds no lock, and opens each database when it first needs it.
bool isOpenInLuanti(const std::filesystem::path& folder)
{
    return std::ranges::any_of(std::array{"map.sqlite", "mod_storage.sqlite", "auth.sqlite"}, [&](const char* name) {
        return exists(folder / name) && isOpenInAnother(folder / name);
    });
}

} // namespace terrane
