#include "world/spare_packs.hpp"

#include "formats/bytes.hpp"
#include "generate/instance.hpp"
#include "generate/plugin_abi.hpp"
#include "packs/pack_copy.hpp"
#include "system/file_names.hpp"
#include "system/files.hpp"
#include "world/assets.hpp"

namespace terrane {

namespace fs = std::filesystem;

SparePacks::SparePacks(const fs::path& world) : folder_(fullPath(world / AssetFolder::name / "packs")) {}

fs::path SparePacks::pathOf(const std::string& setting) const
{
    const fs::path folder = folder_ / std::format("{:016x}", digestOf(setting));
    for (const fs::path& copy : listFolder(folder).value_or(std::set<fs::path>()))
        if (copy.extension() == ".zip")
            return copy;
    fs::path name = portableName(nameInAnyPath(setting));
    if (name.extension() != ".zip")
        name += ".zip";
    return folder / name;
}

void SparePacks::keep(const std::string& setting, const fs::path& original) const
{
    const fs::path copy = pathOf(setting);
    const fs::path stampFile = copy.parent_path() / ".stamp";
    const std::string stamp = std::to_string(Watch{.isTree = is_directory(original)}.stampNow(original));
    if (isWithin(original, folder_) || (exists(copy) && attempt([&] { return readWhole(stampFile); }) == stamp))
        return;
    const fs::path partial = copy.parent_path() / ".partial";
    create_directories(copy.parent_path());
    copyPackAsZip(original, partial);
    syncToDisk(partial);
    renameFile(partial, copy);
    writeFile(stampFile, stamp);
}

void SparePacks::copyTo(const fs::path& otherWorld) const
{
    if (!exists(folder_))
        return;
    const fs::path target = SparePacks(otherWorld).folder_;
    create_directories(target);
    fs::copy(folder_, target, fs::copy_options::recursive | fs::copy_options::skip_symlinks);
}

} // namespace terrane
