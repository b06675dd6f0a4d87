#include "export/staging.hpp"

namespace terrane {

namespace fs = std::filesystem;

Staging::Staging(const fs::path& target, std::optional<int> shard)
    : target_(target),
      folder_(target.parent_path() /
              std::format(".{}{}.partial", target.filename().string(), shard ? std::format(".{}", *shard + 1) : ""))
{
    if (isLink(folder_))
        throwError(ErrorCode::Invalid, "the link {} is in the way", folder_.string());
    if (std::error_code error; !fs::create_directory(folder_, error) && error)
        throwError(ErrorCode::Io, "its folder cannot be written: {}", error.message());
    std::optional<FolderLock> lock = valueOrThrow(FolderLock::tryToTake(folder_));
    if (!lock)
        throwError(ErrorCode::Busy, "another export is writing it");
    lock_.emplace(*std::move(lock));

    clear();
}

Staging::~Staging()
{
    // If this fails, the next export tries again.
    std::ignore = attempt([this] {
        clear();
        fs::remove(folder_);
    });
}

void Staging::clear() const
{
    // An export that stopped between its two moves has left the only copy of the old save here.
    const auto isTaken = [](const fs::path& path) { return fs::exists(fs::symlink_status(path)); };
    if (fs::exists(setAsideFor(file())) && (fs::exists(file()) || !isTaken(target_))) {
        fs::path place = target_;
        for (int number = 2; isTaken(place); ++number)
            place.replace_filename(std::format("{} ({})", target_.filename().string(), number));
        renameFile(setAsideFor(file()), place);
    }
    for (const fs::path& path : {file(), setAsideFor(file()), folder_ / "scratch"})
        removeAll(path);
}

} // namespace terrane
