// This file is compiled by itself, so that only a program that calls it loads the libraries for windows, which are slow
// to start.

#include "system/program.hpp"
#include "system/windows/handle.hpp"

#include <shellapi.h>

namespace terrane {

void showUnlessPrinted(const std::string& message)
{
    if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN)
        MessageBoxW(nullptr, widened(message).c_str(), L"Terrane", MB_ICONERROR | MB_SETFOREGROUND);
}

bool openAsText(const std::filesystem::path& file)
{
    SHELLEXECUTEINFOW request{};
    request.cbSize = sizeof(request);
    request.fMask = SEE_MASK_CLASSNAME | SEE_MASK_FLAG_NO_UI;
    request.lpClass = L".txt";
    request.lpFile = file.c_str();
    request.nShow = SW_SHOWNORMAL;
    if (ShellExecuteExW(&request) != FALSE)
        return true;
    const std::wstring quoted = L'"' + file.native() + L'"';
    request.fMask = SEE_MASK_FLAG_NO_UI;
    request.lpFile = L"notepad.exe";
    request.lpParameters = quoted.c_str();
    return ShellExecuteExW(&request) != FALSE;
}

} // namespace terrane
