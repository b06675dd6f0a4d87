#include "export/staging.hpp"

#include "formats/save_folder.hpp"

namespace terrane {

namespace fs = std::filesystem;

Staging::Staging(const ExportRequest& request)
    : target_(fullPath(request.target)),
      replaces_(request.replaces),
      isFolder_(request.format->isFolder()),
      merges_(isFolder_ && request.shard.count > 1)
{
    refuseTarget();
    const std::string shard = merges_ ? std::format(".{}", request.shard.index + 1) : "";
    folder_ = target_.parent_path() / std::format(".{}{}.partial", target_.filename().string(), shard);
    if (std::error_code error; !fs::create_directory(folder_, error) && error)
        abortWith("its folder cannot be written: {}", error.message());
    std::optional<FolderLock> lock = orAbort(FolderLock::tryToTake(folder_));
    if (!lock)
        abortWith("another export is writing it");
    lock_.emplace(*std::move(lock));
    for (const fs::path& leftOver : orAbort(listFolder(folder_)))
        fs::remove_all(leftOver);
}

Staging::~Staging()
{
    std::error_code ignored; // the next export tries again
    fs::remove_all(folder_, ignored);
}

void Staging::refuseTarget() const
{
    if (!fs::exists(fs::symlink_status(target_)))
        return;
    if (fs::is_directory(target_) != isFolder_)
        abortWith("it is {}", isFolder_ ? "a file, and a save is a folder" : "a folder");
    if (merges_ || (isFolder_ && fs::is_empty(target_)))
        return;
    if (isFolder_ && !SaveFolder::resembles(target_))
        abortWith("it is a folder with other things in it, and no Minecraft save; name a new folder");
    if (!replaces_)
        abortWith("it exists, and is replaced only with --force");
}

void Staging::commit() const
{
    if (merges_) {
        mergeIntoTarget();
        return;
    }
    refuseTarget();
    orAbort(moveIntoPlace(file(), target_, replaces_ || isFolder_));
}

void Staging::mergeIntoTarget() const
{
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(file()))
        if (!entry.is_directory())
            files.push_back(entry.path().lexically_relative(file()));
    for (const fs::path& name : files)
        if (!replaces_ && fs::exists(target_ / name))
            abortWith("it already has {}, which is replaced only with --force", name.string());
    for (const fs::path& name : files) {
        fs::create_directories((target_ / name).parent_path());
        fs::rename(file() / name, target_ / name);
    }
}

} // namespace terrane
