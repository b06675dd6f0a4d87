#include "import/library.hpp"

#include "base/text.hpp"
#include "import/model.hpp"
#include "system/files.hpp"

namespace terrane {

std::vector<std::filesystem::path> modelsIn(const std::filesystem::path& folder, bool withSubfolders)
{
    namespace fs = std::filesystem;
    constexpr int maxDepth = 4;
    const std::vector<std::string_view> extensions = Model::extensions();
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         entry != end; entry.increment(error)) {
        if (!withSubfolders || entry.depth() == maxDepth || isHidden(entry->path()))
            entry.disable_recursion_pending();
        if (std::error_code gone; entry->is_regular_file(gone) && !isHidden(entry->path()) &&
                                  std::ranges::contains(extensions, lowered(entry->path().extension().string())))
            files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

std::optional<std::filesystem::path> findInLibrary(std::span<const std::filesystem::path> library,
                                                   std::string_view name)
{
    for (const std::filesystem::path& folder : library)
        for (const std::filesystem::path& file : modelsIn(folder, true))
            for (const auto& [part, found] : {std::pair(file.filename(), file),
                                              {file.stem(), file},
                                              {file.parent_path().filename(), file.parent_path()}})
                if (lowered(part.string()) == lowered(name) && found != folder)
                    return found;
    return std::nullopt;
}

} // namespace terrane
