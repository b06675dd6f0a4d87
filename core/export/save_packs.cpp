#include "export/save_packs.hpp"

#include "base/system.hpp"
#include "base/text.hpp"
#include "formats/nbt_json.hpp"
#include "formats/pack.hpp"
#include "packs/pack_copy.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;

/// Returns the data pack format, which chooses a pack's overlays, if the game states it.
std::optional<double> packFormatOfGame(const fs::path& game)
{
    const std::optional<PackFile> file = Pack(game, "data").topFile("version.json");
    const nbt::Value formats = file ? nbt::fromJson(file->json())["pack_version"] : nbt::Value();
    const nbt::Value& format = formats["data_major"] ? formats["data_major"] : formats["data"];
    return format ? std::optional(format.asNumber()) : std::nullopt;
}

} // namespace

SavePacks::SavePacks(const ExportJob& job)
{
    const std::optional<GameSetup>& setup = job.generator.gameSetup();
    if (!setup)
        return;
    const std::optional<double> format = setup->packs.empty() ? std::nullopt : packFormatOfGame(setup->game);
    const std::size_t colon = setup->dimension.find(':');
    const std::string dimensionFile =
        std::format("{}/dimension/{}.json", setup->dimension.substr(0, colon), setup->dimension.substr(colon + 1));
    for (const fs::path& source : setup->packs) {
        const std::string stem = (is_directory(source) ? source.filename() : source.stem()).string();
        std::string name = stem + ".zip";
        // Windows and macOS do not tell letter cases apart.
        for (int number = 2;
             std::ranges::contains(copies_, lowered(name), [](const Copy& copy) { return lowered(copy.name); });
             ++number)
            name = std::format("{} {}.zip", stem, number);
        copies_.push_back({source, name});

        const Pack pack(source, "data");
        for (const auto& [path, file] : pack.files(pack.overlays(format))) {
            definesDimension_ = definesDimension_ || path == dimensionFile;
            if (path == "minecraft/worldgen/world_preset/normal.json")
                presetDimensions_ = nbt::fromJson(pack.read(file).json())["dimensions"];
        }
    }
    for (const fs::path& old : listFolder(job.request.target / "datapacks").value_or(std::set<fs::path>()))
        if (!std::ranges::contains(copies_, old.filename().string(), &Copy::name))
            leftovers_.push_back("file/" + old.filename().string());
}

void SavePacks::copyInto(const fs::path& save) const
{
    for (const auto& [source, name] : copies_) {
        create_directories(save / "datapacks");
        copyPackAsZip(source, save / "datapacks" / name);
    }
}

void SavePacks::writeLists(nbt::Writer& out) const
{
    std::vector<std::string> enabled{"vanilla"};
    for (const Copy& copy : copies_)
        enabled.push_back("file/" + copy.name);
    out.texts("Enabled", std::vector<std::string_view>(std::from_range, enabled));
    out.texts("Disabled", std::vector<std::string_view>(std::from_range, leftovers_));
}

} // namespace terrane
