#include "world/new_world_folder.hpp"

#include "system/files.hpp"
#include "world/assets.hpp"
#include "world/store.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;

FolderLock makeAndLock(const fs::path& folder, const WriteGuard& guard)
{
    if (std::error_code error; fs::exists(folder / Store::fileName, error))
        throwError(ErrorCode::AlreadyExists, "{} is not empty: it is already a world; choose another folder",
                   folder.string());
    if (std::error_code error;
        !fs::create_directories(guard.require(folder, WriteGuard::Output::Folder), error) && error)
        throwError(ErrorCode::Io, "cannot make the folder {}: {}", folder.string(), error.message());
    if (!isWritable(folder))
        throwError(ErrorCode::Io, "{} is read-only; choose another folder", folder.string());
    return lockForWriting(folder);
}

} // namespace

FolderLock lockForWriting(const fs::path& folder)
{
    std::optional<FolderLock> lock = valueOrThrow(FolderLock::tryToTake(folder));
    if (!lock)
        throwError(ErrorCode::Busy, "{} is open for editing in another Terrane; close it there first", folder.string());
    return *std::move(lock);
}

NewWorldFolder::NewWorldFolder(const fs::path& folder, const WriteGuard& guard)
    : folder_(folder), existed_(fs::exists(fs::symlink_status(folder))), lock_(makeAndLock(folder, guard))
{
    const auto holdsOnlyCopies = [](const fs::path& assets) {
        return std::ranges::all_of(valueOrThrow(listFolder(assets)),
                                   [](const fs::path& entry) { return isAssetDigest(entry.filename().string()); });
    };
    for (const fs::path& entry : fs::directory_iterator(folder)) {
        const bool isLeftover = entry.filename().string().starts_with(scratch().filename().string()) ||
                                (entry.filename() == AssetFolder::name && exists(scratch()) && holdsOnlyCopies(entry));
        if (!isLeftover)
            throwError(ErrorCode::AlreadyExists, "{} is not empty; choose a new or empty folder for the world",
                       folder.string());
    }
    removeLeftovers();
    if (std::error_code error; !fs::create_directory(scratch(), error))
        throwError(ErrorCode::Io, "cannot write in {}: {}", folder.string(), error.message());
}

NewWorldFolder::~NewWorldFolder()
{
    if (!committed_)
        std::ignore = attempt([this] {
            removeLeftovers();
            if (!existed_)
                fs::remove(folder_);
        });
}

void NewWorldFolder::removeLeftovers() const
{
    AssetFolder(folder_).keepOnly({});
    for (const fs::path& entry : valueOrThrow(listFolder(folder_)))
        if (entry.filename().string().starts_with(scratch().filename().string()))
            removeAll(entry);
}

FolderLock NewWorldFolder::commit(const fs::path& built)
{
    syncToDisk(built / Store::fileName);
    if (exists(built / AssetFolder::name))
        renameFile(built / AssetFolder::name, folder_ / AssetFolder::name);
    renameFile(built / Store::fileName, folder_ / Store::fileName);
    committed_ = true;
    removeAll(scratch());
    syncToDisk(folder_);
    syncToDisk(realPath(folder_).parent_path());
    return std::move(lock_);
}

} // namespace terrane
