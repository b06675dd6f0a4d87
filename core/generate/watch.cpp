#include "generate/instance.hpp"
#include "generate/plugin_abi.hpp"
#include "system/files.hpp"

namespace terrane {
namespace {

std::uint64_t stampOfFiles(const std::set<std::filesystem::path>& files, const std::filesystem::path& folder)
{
    std::string text;
    for (const std::filesystem::path& file : files) {
        std::error_code missing;
        text += std::format("{} {} {} ", file.lexically_relative(folder).generic_string(),
                            std::filesystem::file_size(file, missing), modifiedAt(file).time_since_epoch().count());
    }
    return digestOf(text);
}

} // namespace

std::uint64_t stampOf(const std::filesystem::path& path)
{
    const Result<std::set<std::filesystem::path>> listed = listFolder(path);
    return listed ? stampOfFiles(*listed, path) : stampOfFiles({path}, path.parent_path());
}

std::uint64_t Watch::stampNow(const std::filesystem::path& path) const
{
    if (!isTree)
        return stampOf(path);
    const Result<FileTree> tree = listTree(path);
    // A new folder counts, so that it gets watched.
    return tree ? stampOfFiles(tree->files, path) + tree->folders.size() : 0;
}

} // namespace terrane
