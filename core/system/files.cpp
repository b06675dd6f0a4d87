#include "system/files.hpp"

#include "base/text.hpp"

#include <deque>

namespace terrane {

TemporaryFolder::~TemporaryFolder()
{
    std::ignore = attempt([this] { removeAll(path_); });
}

bool isWithin(const std::filesystem::path& inner, const std::filesystem::path& outer)
{
    const std::filesystem::path wanted = realPath(outer);
    std::error_code missing;
    for (std::filesystem::path above = realPath(inner);; above = above.parent_path()) {
        if (above == wanted || std::filesystem::equivalent(above, wanted, missing))
            return true;
        if (!above.has_relative_path())
            return false;
    }
}

Result<std::set<std::filesystem::path>> listFolder(const std::filesystem::path& folder)
{
    std::error_code error;
    std::set<std::filesystem::path> paths;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        paths.insert(entry->path());
    if (error)
        return failure(ErrorCode::Io, "cannot read the folder: {}", error.message());
    return paths;
}

Result<FileTree> listTree(const std::filesystem::path& folder)
{
    FileTree tree;
    std::set<std::pair<std::uint64_t, std::uint64_t>> entered{identityOf(folder)};
    for (std::deque pending{folder}; !pending.empty(); pending.pop_front()) {
        tree.folders.insert(pending.front());
        for (const std::filesystem::path& path :
             listFolder(pending.front()).value_or(std::set<std::filesystem::path>())) {
            if (isHidden(path))
                continue;
            if (std::error_code error; !is_directory(path, error))
                tree.files.insert(path);
            else if (entered.insert(identityOf(path)).second)
                pending.push_back(path);
        }
        if (entered.size() > FileTree::maxFolders || tree.files.size() > FileTree::maxFiles)
            return failure(ErrorCode::TooLarge, "{} has more than {} folders or {} files below it", folder.string(),
                           FileTree::maxFolders, FileTree::maxFiles);
    }
    return tree;
}

std::vector<std::filesystem::path> findInAnyCase(const std::filesystem::path& folder,
                                                 const std::filesystem::path& relative)
{
    if (std::error_code error; exists(folder / relative, error))
        return {folder / relative};
    std::vector found{folder};
    for (const std::filesystem::path& part : relative)
        for (const std::filesystem::path& parent : std::exchange(found, {}))
            for (const std::filesystem::path& path : listFolder(parent).value_or(std::set<std::filesystem::path>()))
                if (lowered(path.filename().string()) == lowered(part.string()))
                    found.push_back(path);
    return found;
}

Result<> moveIntoPlace(const std::filesystem::path& from, const std::filesystem::path& to, bool replace)
{
    const bool exists = std::filesystem::exists(std::filesystem::symlink_status(to));
    if (exists && !replace)
        return failure(ErrorCode::AlreadyExists, "{} appeared meanwhile, and was left as it is", to.string());
    if (exists && exchangeFiles(from, to))
        return {};
    const bool setsAside = exists && std::filesystem::is_directory(to);
    Result<> moved = setsAside ? attempt([&] { renameFile(to, setAsideFor(from)); }) : Result<>();
    if (moved) {
        moved = attempt([&] { renameFile(from, to); });
        if (!moved && setsAside)
            std::ignore = attempt([&] { renameFile(setAsideFor(from), to); });
    }
    if (!moved)
        return failure(moved.error().code, "cannot move the result to {}: {}", to.string(), moved.error().message);
    return {};
}

} // namespace terrane
