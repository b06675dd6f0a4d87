#pragma once

#include "base/process.hpp"

#include <filesystem>
#include <set>
#include <string_view>

namespace terrane {

/// A library that is loaded from a copy in memory, so that the original can be overwritten meanwhile and no folder has
/// to allow executables. Boost.DLL can neither do that nor list dependencies. Any thread may use this class.
class SharedLibrary {
public:
    static constexpr std::string_view extension = ".so";

    /// Throws if the library does not load. The name is for debuggers. `$ORIGIN` in its search path means `folder`.
    SharedLibrary(std::string_view name, std::string_view bytes, std::filesystem::path folder);
    SharedLibrary(const SharedLibrary&) = delete;
    SharedLibrary& operator=(const SharedLibrary&) = delete;
    ~SharedLibrary();

    /// Returns null if the symbol is not exported.
    void* symbol(const char* name) const;
    /// Returns the libraries that it links, directly or not, apart from those that the program itself links.
    std::set<std::filesystem::path> dependencies() const;

private:
    Descriptor copy_;
    std::filesystem::path folder_;
    void* handle_ = nullptr;
};

} // namespace terrane
