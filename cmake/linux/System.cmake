# What the build does in its own way on Linux. Each system's file defines the same functions.

# Says what a program is, to the system that runs it.
function(describe_program target description)
endfunction()

# Has a shared library export the C functions of the runtime, and nothing else.
function(export_runtime target)
    set(exports ${PROJECT_SOURCE_DIR}/core/runtime/runtime.map)
    # It is never unloaded, since a game's threads may hold its thread-local scratch space.
    target_link_options(${target} PRIVATE "SHELL:-Xlinker \"--version-script=${exports}\""
        LINKER:--no-undefined,--as-needed,-z,nodelete)
    # A linker with a system root of its own, as conda's has, does not follow the search path of the library in a build folder.
    cmake_path(GET XXHASH_LIBRARY PARENT_PATH libraries)
    target_link_options(${target} INTERFACE $<BUILD_INTERFACE:LINKER:-rpath-link=${libraries}>)
    set_target_properties(${target} PROPERTIES SOVERSION 1 LINK_DEPENDS ${exports})
endfunction()

# Adds a program that runs during the build. Any further arguments are what it links.
function(add_build_tool name source)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools AUTOMOC OFF)
endfunction()

# Installs what only this system needs, and the libraries.
macro(install_for_system)
    install(FILES app/terrane.desktop DESTINATION share/applications)
    install(FILES editor/icons/terrane.svg DESTINATION share/icons/hicolor/scalable/apps)
    configure_file(cmake/linux/terrane.pc.in terrane.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/terrane.pc DESTINATION lib/pkgconfig)
    find_program(PATCHELF patchelf REQUIRED)
    install(CODE "
        set(toolchain [[${QT6_INSTALL_PREFIX}]])
        set(built [[${PROJECT_BINARY_DIR}]])
        set(patchelf [[${PATCHELF}]])
        set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])")
    install(SCRIPT cmake/linux/Bundle.cmake)
    set(CPACK_GENERATOR TZST)
endmacro()
