#include "system/program.hpp"

#include "base/text.hpp"
#include "system/conventions.hpp"
#include "system/file_names.hpp"

namespace terrane {

std::vector<std::filesystem::path> foldersInVariable(const char* name)
{
    std::vector<std::filesystem::path> folders;
    const std::string list = environmentVariable(name);
    for (const auto part : std::views::split(list, conventions().listSeparator)) {
        std::string_view folder(part);
        if (folder.size() > 1 && folder.starts_with('"') && folder.ends_with('"')) // as cmd.exe leaves them
            folder = folder.substr(1, folder.size() - 2);
        if (!folder.empty())
            folders.emplace_back(folder);
    }
    return folders;
}

std::optional<std::filesystem::path> findInPath(std::string_view program)
{
    std::string name(program);
    if (!lowered(name).ends_with(conventions().programExtension))
        name += conventions().programExtension;
    for (const std::filesystem::path& folder : foldersInVariable("PATH"))
        if (std::error_code error; isAbsoluteAnywhere(folder.string()) && is_regular_file(folder / name, error))
            return folder / name;
    return std::nullopt;
}

} // namespace terrane
