// This file is compiled by itself, so that only a program that calls it loads the library for windows, which is slow to
// start.

#include "system/program.hpp"
#include "system/windows/handle.hpp"

namespace terrane {

void showUnlessPrinted(const std::string& message)
{
    if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN)
        MessageBoxW(nullptr, widened(message).c_str(), L"Terrane", MB_ICONERROR | MB_SETFOREGROUND);
}

} // namespace terrane
