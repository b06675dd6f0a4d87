#pragma once

// The running process: its streams, its environment, its place and its memory.

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace terrane {

/// Every program calls this first. On Windows it allows long paths, and has the streams carry UTF-8 unchanged.
void prepareProgram();
/// Closes a console window that was opened only for this process, as by a double click on Windows.
void leaveOwnConsole();
/// Shows a message in a window of its own if the process has no standard error to print it on.
void showUnlessPrinted(const std::string& message);
bool errorStreamIsTerminal();
/// Opens a file in the user's text editor on Windows, where opening it by its own type may fail, or run it. Returns
/// false on Linux.
bool openAsText(const std::filesystem::path& file);

/// Returns "" if the variable is not set.
std::string environmentVariable(const char* name);
/// Returns the folders in a variable such as PATH.
std::vector<std::filesystem::path> foldersInVariable(const char* name);
/// Looks for a program in those folders of PATH that are absolute. Its name needs no extension.
std::optional<std::filesystem::path> findInPath(std::string_view program);

/// Only a program calls this or `installFolder`. The engine may be inside a game, so it is given its paths.
std::filesystem::path executableFolder();
/// Returns the folder that holds `bin`, `include`, `lib` and `share`.
inline std::filesystem::path installFolder()
{
    return executableFolder().parent_path();
}
/// Returns the folder of the shared library that holds this code.
std::filesystem::path libraryFolder();

std::size_t residentBytes();
std::size_t peakResidentBytes();
/// Has the allocator keep a few freed megabytes. Otherwise glibc returns each tile's memory to the system, and faults
/// it in again for the next.
void keepFreedMemory();

} // namespace terrane
