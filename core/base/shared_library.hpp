#pragma once

#include "base/process.hpp"

#include <filesystem>
#include <set>
#include <string_view>

namespace terrane {

/// A library that is loaded from a copy in memory. So the original can be overwritten meanwhile, and no folder needs to
/// have room or to allow executables. Any thread.
class SharedLibrary {
public:
    /// Aborts if it does not load. The name is for debuggers.
    SharedLibrary(std::string_view name, std::string_view bytes);
    SharedLibrary(const SharedLibrary&) = delete;
    SharedLibrary& operator=(const SharedLibrary&) = delete;
    ~SharedLibrary();

    /// Null if it is not exported.
    void* symbol(const char* name) const;
    /// Returns the libraries that it links, directly or not, apart from those that the program itself links.
    std::set<std::filesystem::path> dependencies() const;

private:
    Descriptor copy_;
    std::string path_;
    void* handle_ = nullptr;
};

} // namespace terrane
