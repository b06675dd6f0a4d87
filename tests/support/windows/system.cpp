#include "support/system.hpp"

#include "support/windows/wine.hpp"
#include "system/program.hpp"

#include <malloc.h>
#include <psapi.h>
#include <tlhelp32.h>

#include <array>
#include <bit>
#include <thread>

namespace terrane::testing {

void setVariable(const char* name, const std::string& value)
{
    _wputenv_s(widened(name).c_str(), widened(value).c_str());
}

std::vector<std::string> userFolderVariables(const std::filesystem::path& folder)
{
    return {"APPDATA=" + (folder / "config").string(), "LOCALAPPDATA=" + (folder / "data").string()};
}

int ownProcessId()
{
    return static_cast<int>(GetCurrentProcessId());
}

std::vector<int> childrenOf(int process)
{
    std::vector<int> children;
    const Handle snapshot = requireHandle(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    PROCESSENTRY32W entry{};
    entry.dwSize = sizeof(entry);
    // The system starts programs of its own for a console and a desktop.
    for (BOOL more = Process32FirstW(snapshot.get(), &entry); more != FALSE;
         more = Process32NextW(snapshot.get(), &entry))
        if (const std::wstring_view name = entry.szExeFile;
            std::cmp_equal(entry.th32ParentProcessID, process) && name != L"conhost.exe" && name != L"explorer.exe")
            children.push_back(static_cast<int>(entry.th32ProcessID));
    return children;
}

std::optional<double> cpuSecondsOf(int process)
{
    const Handle opened(OpenProcess(SYNCHRONIZE | PROCESS_QUERY_INFORMATION, FALSE, static_cast<DWORD>(process)));
    if (!opened || WaitForSingleObject(opened.get(), 0) != WAIT_TIMEOUT)
        return std::nullopt;
    // Wine knows the times only of threads.
    double seconds = 0;
    const Handle snapshot = requireHandle(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0));
    THREADENTRY32 entry{};
    entry.dwSize = sizeof(entry);
    for (BOOL more = Thread32First(snapshot.get(), &entry); more != FALSE;
         more = Thread32Next(snapshot.get(), &entry)) {
        const Handle thread(std::cmp_equal(entry.th32OwnerProcessID, process)
                                ? OpenThread(THREAD_QUERY_INFORMATION, FALSE, entry.th32ThreadID)
                                : nullptr);
        if (FILETIME other{}, user{}; thread && GetThreadTimes(thread.get(), &other, &other, &other, &user) != FALSE)
            seconds += static_cast<double>(std::bit_cast<std::uint64_t>(user)) / 1e7;
    }
    return seconds;
}

void interrupt(int process)
{
    // This is the thread that a console starts in each of its processes.
    const Handle opened = requireHandle(OpenProcess(PROCESS_ALL_ACCESS, FALSE, static_cast<DWORD>(process)));
    requireHandle(CreateRemoteThread(
        opened.get(), nullptr, 0, wineFunction<DWORD(void*)>(L"kernelbase.dll", "CtrlRoutine"), nullptr, 0, nullptr));
}

std::size_t heldBytes()
{
    std::size_t held = residentBytes();
    auto* const heap = std::bit_cast<HANDLE>(_get_heap_handle());
    HeapLock(heap);
    for (_HEAPINFO block{}; _heapwalk(&block) == _HEAPOK;)
        if (block._useflag == _FREEENTRY)
            held -= std::min(held, block._size);
    HeapUnlock(heap);
    return held;
}

std::size_t threadCount()
{
    std::size_t count = 0;
    const Handle snapshot = requireHandle(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0));
    THREADENTRY32 entry{};
    entry.dwSize = sizeof(entry);
    for (BOOL more = Thread32First(snapshot.get(), &entry); more != FALSE; more = Thread32Next(snapshot.get(), &entry))
        count += entry.th32OwnerProcessID == GetCurrentProcessId() ? 1 : 0;
    return count;
}

std::size_t openFileCount()
{
    // Wine does not count a process's handles, so each possible one is tried. They are multiples of four.
    std::size_t count = 0;
    for (std::uintptr_t number = 4; number < 20'000; number += 4)
        if (DWORD flags = 0; GetHandleInformation(std::bit_cast<HANDLE>(number), &flags) != FALSE)
            ++count;
    return count;
}

std::set<std::string> loadedPluginCopies()
{
    std::array<HMODULE, 1024> modules{};
    DWORD bytes = 0;
    requireResource(EnumProcessModules(GetCurrentProcess(), modules.data(), sizeof(modules), &bytes));
    std::set<std::string> copies;
    for (HMODULE module : std::span(modules).first(std::min(bytes / sizeof(HMODULE), modules.size())))
        if (const std::filesystem::path file =
                textFrom([&](wchar_t* text, DWORD room) { return GetModuleFileNameW(module, text, room); });
            file.string().contains("terrane-libraries"))
            copies.insert(file.string());
    return copies;
}

std::vector<const void*> crashHandlers()
{
    const LPTOP_LEVEL_EXCEPTION_FILTER filter = SetUnhandledExceptionFilter(nullptr);
    SetUnhandledExceptionFilter(filter);
    return {reinterpret_cast<const void*>(filter)};
}

void writeThroughMapping(const std::filesystem::path& file, std::string_view bytes)
{
    const Handle opened = openExisting(file, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ);
    requireResource(opened ? SetEndOfFile(opened.get()) : FALSE);
    const Handle mapping = requireHandle(
        CreateFileMappingW(opened.get(), nullptr, PAGE_READWRITE, 0, static_cast<DWORD>(bytes.size()), nullptr));
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    void* mapped = MapViewOfFile(mapping.get(), FILE_MAP_WRITE, 0, 0, 0);
    std::ranges::copy(bytes, static_cast<char*>(mapped));
    UnmapViewOfFile(mapped);
}

void withFileSizeLimit(std::size_t /*bytes*/, const std::function<void()>& /*steps*/)
{
    throwError(ErrorCode::Unsupported, "Windows has no limit for the size of a process's files");
}

void makeLink(const std::filesystem::path& target, const std::filesystem::path& link)
{
    // Wine makes no links, but shows those of Linux.
    const std::string place = linuxPathOf(link.parent_path()) + '/' + link.filename().string();
    if (runOnLinux({"ln", "-s", target.has_root_path() ? linuxPathOf(target) : target.generic_string(), place}) != 0)
        throwError(ErrorCode::Io, "cannot make the link {}", link.string());
}

std::shared_ptr<void> holdOpen(const std::filesystem::path& file)
{
    return requireHandle(openExisting(file, GENERIC_READ, 0).release());
}

} // namespace terrane::testing
