# Runs at install time. It copies the toolchain's libraries that Terrane needs into lib/terrane, with their licences.
# The C library stays the system's. So do the libraries that graphics drivers share, since a driver may need newer ones.
cmake_policy(VERSION 4.3)
set(libraries ${CMAKE_INSTALL_PREFIX}/lib/terrane)
set(licences ${CMAKE_INSTALL_PREFIX}/share/doc/terrane/licences)

set(system_libraries "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|util)\\.so"
    "^lib(GL|GLX|GLdispatch|OpenGL|EGL|drm|X11|X11-xcb|Xau|Xdmcp|Xext|wayland-[a-z]+)\\.so"
    "^libxcb(-(dri2|dri3|glx|present|randr|shm|sync|xfixes))?\\.so")

set(qt_plugins)
foreach(pattern IN ITEMS platforms/libqxcb platforms/libqoffscreen platforms/libqwayland xcbglintegrations/* platforminputcontexts/*
        platformthemes/* imageformats/libqsvg imageformats/libqjpeg iconengines/* wayland-shell-integration/libxdg-shell
        wayland-decoration-client/* wayland-graphics-integration-client/libqt-plugin-wayland-egl)
    cmake_path(GET pattern PARENT_PATH kind)
    file(GLOB found ${toolchain}/lib/qt6/plugins/${pattern}.so)
    file(INSTALL ${found} DESTINATION ${libraries}/qt6/plugins/${kind})
    list(APPEND qt_plugins ${found})
endforeach()

file(GLOB plugins RELATIVE ${built} ${built}/lib/terrane/plugins/*.so)
list(TRANSFORM plugins PREPEND ${built}/ OUTPUT_VARIABLE built_plugins)
file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR needed 
    EXECUTABLES ${built}/bin/terrane ${built}/bin/terrane-helper LIBRARIES ${built}/lib/libterrane.so
    MODULES ${built_plugins} ${qt_plugins}
    PRE_EXCLUDE_REGEXES ${system_libraries})
file(INSTALL ${needed} DESTINATION ${libraries} FOLLOW_SYMLINK_CHAIN)

# A plugin is loaded from a copy elsewhere, so it has no search path of its own. It inherits the program's, which works
# with RPATH but not with RUNPATH.
set(installed $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
execute_process(COMMAND ${patchelf} --force-rpath --set-rpath $ORIGIN/../lib/terrane bin/terrane bin/terrane-helper
    WORKING_DIRECTORY ${installed} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${patchelf} --remove-rpath ${plugins} WORKING_DIRECTORY ${installed} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${patchelf} --force-rpath --set-rpath $ORIGIN/terrane lib/libterrane.so.1
    WORKING_DIRECTORY ${installed} COMMAND_ERROR_IS_FATAL ANY)

# A game may have the system's C++ library, which is too old for us, and neither the linker nor the loader looks further
# for a name that it knows. So ours gets a name of its own, which all that libterrane can load asks for. Qt still asks
# for the usual name, and gets the same file.
file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR in_games LIBRARIES ${built}/lib/libterrane.so
    MODULES ${built_plugins} PRE_EXCLUDE_REGEXES ${system_libraries})
set(renaming lib/libterrane.so.1 ${plugins})
set(game_files bin/terrane-helper lib/libterrane.so.1 lib/terrane/plugins share/doc/terrane/LICENSE share/doc/terrane/licences)
foreach(library IN LISTS in_games)
    cmake_path(GET library FILENAME name)
    list(APPEND game_files lib/terrane/${name})
    while(IS_SYMLINK ${installed}/lib/terrane/${name})
        file(READ_SYMLINK ${installed}/lib/terrane/${name} name)
        list(APPEND game_files lib/terrane/${name})
    endwhile()
    list(APPEND renaming lib/terrane/${name})
endforeach()
foreach(name IN ITEMS stdc++.so.6 gcc_s.so.1)
    file(CREATE_LINK lib${name} ${installed}/lib/terrane/libterrane-${name} SYMBOLIC)
    list(APPEND game_files lib/terrane/libterrane-${name})
    foreach(arguments IN ITEMS "--set-soname;libterrane-${name};lib/terrane/lib${name}"
            "--replace-needed;lib${name};libterrane-${name};${renaming}")
        execute_process(COMMAND ${patchelf} ${arguments} WORKING_DIRECTORY ${installed} COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
endforeach()
list(REMOVE_DUPLICATES game_files)
list(JOIN game_files "\n" game_files)
file(WRITE ${installed}/share/terrane/runtime-files.txt "${game_files}\n")

# glm and CLI11 are header-only, and FreeType's licence is not in its library's package.
set(also "^(glm|cli11|freetype)-[0-9]")
set(shipped)
foreach(library IN LISTS needed)
    file(REAL_PATH ${library} library)
    cmake_path(GET library FILENAME name)
    list(APPEND shipped lib/${name})
endforeach()
list(JOIN shipped "|" any_shipped)
string(REPLACE "+" "\\+" any_shipped "${any_shipped}")

set(index "Terrane ships with these from conda-forge, changed only in the names of GCC's two libraries.\n")
string(APPEND index "The texts of their licences are here.\n\n")
include(${CMAKE_CURRENT_LIST_DIR}/../CondaLicences.cmake)
install_conda_licences(${toolchain} ${also} "\"(${any_shipped})\"")
file(WRITE $ENV{DESTDIR}${licences}/README.txt "${index}")
