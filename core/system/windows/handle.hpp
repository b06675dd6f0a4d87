#pragma once

#include "base/result.hpp"

#include <windows.h>

#include <filesystem>
#include <memory>

namespace terrane {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};

/// Owns an open object of any kind.
using Handle = std::unique_ptr<void, HandleCloser>;

inline std::string describeError(DWORD error = GetLastError())
{
    return std::system_category().message(static_cast<int>(error));
}

/// Throws the error of the last system call, unless it succeeded.
inline void requireResource(BOOL succeeded)
{
    if (succeeded == FALSE)
        throwError(ErrorCode::Io, "the system refused a resource: {}", describeError());
}

/// Takes the result of a system call. It is null if the call failed, in either of the two ways that say so.
inline Handle handleOrNull(HANDLE handle)
{
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

inline Handle requireHandle(HANDLE handle)
{
    Handle owned = handleOrNull(handle);
    requireResource(owned ? TRUE : FALSE);
    return owned;
}

/// Returns an event that is reset by the wait that it ends.
inline Handle newEvent()
{
    return requireHandle(CreateEventW(nullptr, FALSE, FALSE, nullptr));
}

/// A helper that calls `abort` ends with this, which is STATUS_FATAL_APP_EXIT.
constexpr DWORD statusOfAbort = 0x40000015;

constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Opens a file or a folder. Returns null if it cannot.
inline Handle openExisting(const std::filesystem::path& path, DWORD access, DWORD sharing = shareAll, DWORD flags = 0)
{
    return handleOrNull(CreateFileW(path.c_str(), access, sharing, nullptr, OPEN_EXISTING,
                                    FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr));
}

/// Calls a function that fills a buffer with text, and returns the text's length or else the room that it needs.
std::wstring textFrom(const auto& fill)
{
    std::wstring text(MAX_PATH, L'\0');
    for (;;) {
        const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
        if (length < text.size())
            return text.substr(0, length);
        text.resize(2 * std::size_t{length});
    }
}

/// Converts UTF-8.
inline std::wstring widened(const std::string& text)
{
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
    return wide;
}

/// Returns the program or the library that holds an address, or null.
inline HMODULE moduleHolding(const void* address)
{
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       static_cast<const wchar_t*>(address), &module);
    return module;
}

} // namespace terrane
