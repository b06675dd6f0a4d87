#include "export/luanti_folder.hpp"

#include "base/system.hpp"
#include "base/text.hpp"
#include "formats/bytes.hpp"
#include "luanti/map_block.hpp"

namespace terrane {
namespace {

/// Luanti keeps no spawn in a world, and constructs only the nodes that it places itself.
constexpr std::string_view worldMod = R"(
local function place(player)
    player:set_pos(spawn)
    player:set_look_horizontal(math.rad(-yaw))
    return true
end
minetest.register_on_newplayer(place)
minetest.register_on_respawnplayer(place)
-- It goes first, so that a bed can still move the player.
table.insert(minetest.registered_on_respawnplayers, 1, table.remove(minetest.registered_on_respawnplayers))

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

/// Returns the lines of an earlier export's world.mt that choose mods, or say where passwords are kept.
std::string choicesIn(const std::filesystem::path& world)
{
    std::string choices;
    if (const std::filesystem::path file = world / "world.mt"; is_regular_file(file)) {
        const std::string text = readWhole(file);
        for (const std::string_view line : split(text, '\n'))
            if (line.starts_with("load_mod_") || line.starts_with("auth_backend") || line.starts_with("pgsql_auth_"))
                choices += std::format("{}\n", line);
    }
    return choices;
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
    const bool isCreative = job.request.gameMode != ExportRequest::GameMode::Survival;
    const std::string choices = choicesIn(job.request.target);
    writeFile(folder / "world.mt",
              std::format("gameid = {}\nworld_name = {}\ncreative_mode = {}\nenable_damage = {}\nbackend = sqlite3\n"
                          "player_backend = sqlite3\nmod_storage_backend = sqlite3\n{}{}",
                          game, job.name(), isCreative, !isCreative,
                          choices.contains("auth_backend") ? "" : "auth_backend = sqlite3\n", choices));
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
