#pragma once

// What the tests need from the operating system. Each system's part is in the folder of its name.

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace terrane::testing {

constexpr bool isWindows = std::string_view(LIBRARY_EXTENSION) == ".dll";

/// These are how a helper's crash is described.
constexpr const char* badAccess = isWindows ? "an access violation" : "SIGSEGV";
constexpr const char* stackOverflow = isWindows ? "a stack overflow" : "SIGSEGV";
constexpr const char* aborted = isWindows ? "crashed from abort()" : "crashed with SIGABRT";

/// This is what the build "Unlinked" of fixtures/evolving.cpp lacks.
constexpr const char* unlinkedName = isWindows ? "never_shipped.dll" : "neverDefined";
constexpr const char* testCompiler = isWindows ? "g++" : TERRANE_COMPILER;

/// Sets a variable of this process and of those that it starts, or removes it if the value is empty.
void setVariable(const char* name, const std::string& value);
/// Returns the variables, as NAME=VALUE, that put Terrane's settings, data and cache in a folder.
std::vector<std::string> userFolderVariables(const std::filesystem::path& folder);
/// Returns the variables that make a folder the user's home. One without a value is to be removed.
inline std::vector<std::string> homeVariables(const std::filesystem::path& home)
{
    return {"HOME=" + home.string(), "USERPROFILE=" + home.string(), "APPDATA"};
}

int ownProcessId();
/// Returns the ids of the children that a process has started and not yet waited for.
std::vector<int> childrenOf(int process = ownProcessId());
/// Returns nothing once the process has ended.
std::optional<double> cpuSecondsOf(int process);
/// Does what Ctrl+C would.
void interrupt(int process);

/// Returns the resident memory. On Windows, that is less the heap's free blocks, of which Wine keeps ever more.
std::size_t heldBytes();
std::size_t threadCount();
std::size_t openFileCount();
/// Returns a name for each copy of a plugin that this process has loaded. It contains the plugin's file name.
std::set<std::string> loadedPluginCopies();
/// Returns whatever this process would run on a crash or a signal.
std::vector<const void*> crashHandlers();

/// Resizes a file, waits a moment, and fills it through memory, as some linkers do.
void writeThroughMapping(const std::filesystem::path& file, std::string_view bytes);
/// Runs some steps during which this process can write no file past a size. Only Linux can do this.
void withFileSizeLimit(std::size_t bytes, const std::function<void()>& steps);
/// Makes a symbolic link.
void makeLink(const std::filesystem::path& target, const std::filesystem::path& link);
/// Keeps a file open for as long as the result lives. On Windows, nothing else can then read, move or remove it.
std::shared_ptr<void> holdOpen(const std::filesystem::path& file);

} // namespace terrane::testing
