// These replace MinGW's functions beneath `std::filesystem::directory_iterator`. For a path of more than 260
// characters, MinGW's list the working folder instead, and removing what they list would remove the wrong files.

#include "system/windows/handle.hpp"

#include <dirent.h>

#include <cerrno>
#include <cwchar>
#include <utility>

namespace terrane {
namespace {

struct Listing {
    HANDLE search = INVALID_HANDLE_VALUE;
    WIN32_FIND_DATAW found{};
    bool isAtFirst = true;
    _wdirent entry{};
};

} // namespace
} // namespace terrane

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name)
extern "C" _WDIR* _wopendir(const wchar_t* folder)
{
    const DWORD attributes = GetFileAttributesW(folder);
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
        errno = attributes == INVALID_FILE_ATTRIBUTES ? ENOENT : ENOTDIR;
        return nullptr;
    }
    auto listing = std::make_unique<terrane::Listing>();
    listing->search = FindFirstFileExW((std::filesystem::path(folder) / "*").c_str(), FindExInfoBasic, &listing->found,
                                       FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
    // An empty drive has not even a "." to find.
    if (listing->search == INVALID_HANDLE_VALUE && GetLastError() != ERROR_FILE_NOT_FOUND) {
        errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : EIO;
        return nullptr;
    }
    return reinterpret_cast<_WDIR*>(listing.release());
}

extern "C" _wdirent* _wreaddir(_WDIR* opened)
{
    auto& listing = *reinterpret_cast<terrane::Listing*>(opened);
    if (listing.search == INVALID_HANDLE_VALUE)
        return nullptr;
    if (!std::exchange(listing.isAtFirst, false) && FindNextFileW(listing.search, &listing.found) == FALSE) {
        errno = GetLastError() == ERROR_NO_MORE_FILES ? 0 : EIO;
        return nullptr;
    }
    listing.entry.d_namlen = static_cast<unsigned short>(std::wcslen(listing.found.cFileName));
    std::wmemcpy(listing.entry.d_name, listing.found.cFileName, listing.entry.d_namlen + 1U);
    return &listing.entry;
}

extern "C" int _wclosedir(_WDIR* opened)
{
    const std::unique_ptr<terrane::Listing> listing(reinterpret_cast<terrane::Listing*>(opened));
    FindClose(listing->search);
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name)
