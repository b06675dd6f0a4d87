#pragma once

#include "generate/instance.hpp"

#include <set>

namespace terrane {

/// The folder that a generator reads its data from. It notes in the declarations what was read.
class DataFolder {
public:
    /// `chosenFiles` are the paths in the generator's file settings, which may lie anywhere.
    DataFolder(std::filesystem::path folder, std::set<std::string> chosenFiles, Declarations& declarations)
        : folder_(std::move(folder)), chosenFiles_(std::move(chosenFiles)), declarations_(declarations)
    {
    }

    /// Returns a file that is about to be read, and watches it even if it is missing. Throws unless it can be used.
    std::filesystem::path open(const std::string& path);
    /// Returns the paths, from this folder, of the files in and below one of its subfolders.
    std::vector<std::string> list(const std::string& path);
    void watchTree(const std::string& path);

    /// Returns a file or folder in this folder, and watches it. Throws if it is missing, hidden or outside.
    std::filesystem::path locate(const std::string& path, bool isTree);

private:
    void watch(const std::filesystem::path& path, Watch how);

    std::filesystem::path folder_;
    std::set<std::string> chosenFiles_;
    Declarations& declarations_;
};

} // namespace terrane
