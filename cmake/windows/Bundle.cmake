# Runs at install time. It adds the licences of all that is linked in, and lists the files that a game needs.
cmake_policy(VERSION 4.3)
set(licences ${CMAKE_INSTALL_PREFIX}/share/doc/terrane/licences)
set(index "Terrane ships with these, whose licences are here. Qt is in DLLs that may be replaced; the rest is linked in.\n")
string(APPEND index "These were built from the source archives that Debian has under the same names. libpng is from Qt's.\n\n")

file(INSTALL $ENV{TERRANE_WINDOWS_LIBRARIES}/licences/ $ENV{TERRANE_WINDOWS_QT}/licences/ DESTINATION ${licences})
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/sources.txt sources REGEX "^[a-z]")
list(TRANSFORM sources REPLACE "^([^ ]+) [^ ]*/([^ /]+) .*" "\\1: \\2\n")
string(APPEND index ${sources} "\nThese are from conda-forge.\n\n")

include(${CMAKE_CURRENT_LIST_DIR}/../CondaLicences.cmake)
install_conda_licences($ENV{TERRANE_ENV} "^(glm|cli11|xxhash)-[0-9]" "^$")
install_conda_licences($ENV{TERRANE_WINDOWS_ENV} "^(gcc_impl_win-64|mingw-w64-ucrt-x86_64-(crt|headers)-git)-" "^$")
file(WRITE $ENV{DESTDIR}${licences}/README.txt "${index}")

file(WRITE $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/terrane/runtime-files.txt
    "bin/terrane.dll\nbin/terrane-helper.exe\nlib/terrane/plugins\nshare/doc/terrane/LICENSE\nshare/doc/terrane/licences\n")
