#include "generate/data_folder.hpp"

#include "formats/bytes.hpp"
#include "formats/images/side_files.hpp"
#include "generate/plugin_abi.hpp"
#include "system/file_names.hpp"
#include "system/files.hpp"

namespace terrane {

namespace fs = std::filesystem;

void DataFolder::watch(const fs::path& path, Watch how)
{
    how.stamp = how.stampNow(path);
    if (const auto [entry, isNew] = declarations_.watched.emplace(path, how); !isNew && !how.isData)
        entry->second = how;
}

/// A project may come from a stranger, and must not turn its user's private files into land.
fs::path DataFolder::locate(const std::string& path, bool isTree)
{
    std::string text = path;
    std::ranges::replace(text, '\\', '/');
    fs::path relative = fs::path(text).lexically_normal();
    if (!relative.has_filename())
        relative = relative.parent_path();
    if (relative == ".")
        relative.clear();
    if (relative.has_root_path() || !hasAllowedNames(relative) || std::ranges::any_of(relative, isHidden))
        throwError(ErrorCode::Invalid,
                   "only the files of its settings, and those in its own folder that are not hidden, may be read");
    const std::vector<fs::path> found = relative.empty() ? std::vector{folder_} : findInAnyCase(folder_, relative);
    const fs::path& place = found.size() == 1 ? found.front() : folder_ / relative;
    watch(place, {isTree, true});
    if (found.empty())
        throwError(ErrorCode::NotFound, "it is not in {}", folder_.string());
    if (found.size() > 1)
        throwError(ErrorCode::Invalid, "it could be {} or {}; write it in the same letter case",
                   found[0].lexically_relative(folder_).string(), found[1].lexically_relative(folder_).string());
    const fs::path real = realPath(place).lexically_relative(realPath(folder_));
    if (real.empty() || (real != "." && std::ranges::any_of(real, isHidden)))
        throwError(ErrorCode::Invalid, "it is a link to something hidden or outside {}; copy that there instead",
                   folder_.string());
    return place;
}

fs::path DataFolder::open(const std::string& path)
{
    if (path.empty())
        throwError(ErrorCode::Invalid, "no file is named");
    const bool isChosen = chosenFiles_.contains(path);
    const fs::path file = isChosen ? fs::path(path) : locate(path, false);
    if (std::error_code error; !is_regular_file(file, error))
        throwError(ErrorCode::Invalid, "it is not a file");
    if (isChosen)
        return file;
    declarations_.dataDigest += digestOf(readWhole(file), digestOf(path));
    for (const auto& [kind, side] : sideFilesOf(file))
        declarations_.dataDigest +=
            digestOf(readWhole(locate(side.lexically_relative(folder_).string(), false)), std::to_underlying(kind));
    return file;
}

std::vector<std::string> DataFolder::list(const std::string& path)
{
    const fs::path folder = locate(path, true);
    if (std::error_code error; !is_directory(folder, error))
        throwError(ErrorCode::Invalid, "it is not a folder");
    std::vector<std::string> paths;
    for (const fs::path& file : valueOrThrow(listTree(folder)).files)
        paths.push_back(file.lexically_relative(folder_).generic_string());
    std::ranges::sort(paths);
    for (const std::string& listed : paths)
        declarations_.dataDigest += digestOf(listed, digestOf(path));
    return paths;
}

void DataFolder::watchTree(const std::string& path)
{
    const fs::path folder = fullPath(folder_ / path);
    valueOrThrow(listTree(folder));
    watch(folder, {.isTree = true});
}

} // namespace terrane
