#include "export/save_packs.hpp"

#include "base/text.hpp"
#include "formats/nbt_json.hpp"
#include "formats/pack.hpp"
#include "packs/pack_copy.hpp"
#include "system/file_names.hpp"
#include "system/files.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;

} // namespace

SavePacks::SavePacks(ExportJob& job)
{
    const std::optional<GameSetup>& setup = job.generator.gameSetup();
    if (!setup)
        return;
    const int format = setup->packs.empty() ? 0 : dataPackFormatOf(Pack(setup->game, "data"));
    const std::size_t colon = setup->dimension.find(':');
    const std::string dimensionFile =
        std::format("{}/dimension/{}.json", setup->dimension.substr(0, colon), setup->dimension.substr(colon + 1));
    for (const fs::path& source : setup->packs) {
        const std::string stem = portableName((is_directory(source) ? source.filename() : source.stem()).string());
        std::string name = stem + ".zip";
        // Windows and macOS do not tell letter cases apart.
        for (int number = 2;
             std::ranges::contains(copies_, lowered(name), [](const Copy& copy) { return lowered(copy.name); });
             ++number)
            name = std::format("{} {}.zip", stem, number);
        copies_.push_back({source, name});

        const Pack pack(source, "data");
        if (const auto stated = pack.formats();
            stated && (static_cast<float>(format) < stated->first || static_cast<float>(format) > stated->second))
            job.warn(std::format(
                "the pack {} says that it is for the format {}, and the game's is {}, so the game may refuse it",
                source.filename().string(),
                stated->first == stated->second ? std::format("{}", stated->first)
                                                : std::format("{} to {}", stated->first, stated->second),
                format));
        for (const auto& [path, file] : pack.files(pack.dataOverlays(format))) {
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
