#pragma once

// Reaches the Linux machine from under Wine.

#include "system/files.hpp"
#include "system/windows/handle.hpp"

#include <algorithm>
#include <fstream>
#include <vector>

namespace terrane::testing {

template <class Function>
Function* wineFunction(const wchar_t* library, const char* name)
{
    void* found = reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(library), name));
    if (found == nullptr)
        throwError(ErrorCode::Unsupported, "this test runs only under Wine");
    return reinterpret_cast<Function*>(found);
}

/// Returns what Linux calls a file, which need not exist.
inline std::string linuxPathOf(const std::filesystem::path& path)
{
    std::string missing;
    for (std::filesystem::path rest = realPath(path);; rest = rest.parent_path()) {
        if (exists(rest) || !rest.has_filename()) {
            const std::string found =
                wineFunction<char*(const wchar_t*)>(L"kernel32.dll", "wine_get_unix_file_name")(rest.c_str());
            const std::size_t drive = found.find("/dosdevices/z:/");
            return found.substr(drive == std::string::npos ? 0 : drive + std::string_view("/dosdevices/z:").size()) +
                   missing;
        }
        missing.insert(0, '/' + rest.filename().string());
    }
}

/// Runs a Linux program in the working folder, and returns its exit status. What it prints goes to a file.
inline int runOnLinux(const std::vector<std::string>& command, const std::filesystem::path& output = {})
{
    std::vector<std::string> words{"/bin/sh", "-c", R"(cd "$0" && exec >"$1" 2>&1 && shift && exec "$@")",
                                   linuxPathOf("."), output.empty() ? "/dev/null" : linuxPathOf(output)};
    words.append_range(command);
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    return wineFunction<int(char* const*, int)>(L"ntdll.dll", "__wine_unix_spawnvp")(arguments.data(), TRUE);
}

} // namespace terrane::testing
