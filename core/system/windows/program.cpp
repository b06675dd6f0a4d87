#include "system/program.hpp"

#include "system/files.hpp"
#include "system/windows/handle.hpp"

#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#include <winternl.h>

#include <array>
#include <cstdlib>

namespace terrane {
namespace {

std::filesystem::path folderOfModule(HMODULE module)
{
    return realPath(textFrom([&](wchar_t* text, DWORD room) { return GetModuleFileNameW(module, text, room); }))
        .parent_path();
}

PROCESS_MEMORY_COUNTERS ownMemory()
{
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof(counters));
    return counters;
}

} // namespace

void prepareProgram()
{
    // A manifest allows long paths only where an administrator has too. This is the flag that the two would set, as the
    // runtimes of Go and Odin set it.
    constexpr BYTE isLongPathAware = 0x80;
    if (PROCESS_BASIC_INFORMATION own{};
        NtQueryInformationProcess(GetCurrentProcess(), ProcessBasicInformation, &own, sizeof(own), nullptr) == 0)
        own.PebBaseAddress->Reserved2[0] |= isLongPathAware;

    _set_fmode(_O_BINARY);
    for (FILE* stream : {stdin, stdout, stderr})
        if (_fileno(stream) >= 0)
            _setmode(_fileno(stream), _O_BINARY);
    if (DWORD mode = 0; GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != FALSE)
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    // The code page belongs to the console, which outlives this process.
    static const UINT earlierCodePage = GetConsoleOutputCP();
    if (earlierCodePage != 0 && earlierCodePage != CP_UTF8 && SetConsoleOutputCP(CP_UTF8) != FALSE)
        std::ignore = std::atexit([] {
            std::ignore = std::fflush(stdout);
            SetConsoleOutputCP(earlierCodePage);
        });
}

void leaveOwnConsole()
{
    if (std::array<DWORD, 2> users{}; GetConsoleProcessList(users.data(), users.size()) != 1)
        return;
    // The numbers of the console's handles would be given to files, which then got what is printed.
    for (const auto& [stream, name] : {std::pair(stdout, STD_OUTPUT_HANDLE), std::pair(stderr, STD_ERROR_HANDLE)})
        if (DWORD mode = 0;
            GetConsoleMode(GetStdHandle(name), &mode) != FALSE && std::freopen("NUL", "w", stream) != nullptr)
            SetStdHandle(name, nullptr);
    FreeConsole();
}

bool errorStreamIsTerminal()
{
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != FALSE;
}

std::string environmentVariable(const char* name)
{
    return std::filesystem::path(textFrom([&](wchar_t* text, DWORD room) {
               return GetEnvironmentVariableW(widened(name).c_str(), text, room);
           }))
        .string();
}

std::filesystem::path executableFolder()
{
    return folderOfModule(nullptr);
}

std::filesystem::path libraryFolder()
{
    return folderOfModule(moduleHolding(reinterpret_cast<const void*>(&libraryFolder)));
}

std::size_t residentBytes()
{
    return ownMemory().WorkingSetSize;
}

std::size_t peakResidentBytes()
{
    return ownMemory().PeakWorkingSetSize;
}

void keepFreedMemory() {}

} // namespace terrane
