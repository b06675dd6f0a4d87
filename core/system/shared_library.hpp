#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <set>
#include <string_view>

namespace terrane {

/// A library that is loaded from a copy, so that the original can be overwritten meanwhile. On Linux the copy is in
/// memory, so that no folder has to allow executables. Boost.DLL can neither do that nor list dependencies. Any thread
/// may use this class.
class SharedLibrary {
public:
    /// Throws if the library does not load. The name is for debuggers. Libraries that ship beside it are in `folder`.
    SharedLibrary(std::string_view name, std::string_view bytes, std::filesystem::path folder);
    SharedLibrary(const SharedLibrary&) = delete;
    SharedLibrary& operator=(const SharedLibrary&) = delete;
    ~SharedLibrary();

    /// Returns null if the symbol is not exported.
    void* symbol(const char* name) const;
    /// Returns the libraries that it links, directly or not, apart from those that the program itself links.
    std::set<std::filesystem::path> dependencies() const;
    /// Returns the address that a library's debug information gives to its first byte.
    static std::uint64_t linkedAddress(std::string_view bytes);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace terrane
