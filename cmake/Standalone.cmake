# Compiles each header by itself, unless the source with the same name already includes it first.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    app/*.hpp core/*.hpp core/*.h editor/*.hpp plugins/*.hpp tests/*.hpp)
list(FILTER headers EXCLUDE REGEX "_inl.hpp$") # Highway includes these headers once for each instruction set.
foreach(header IN LISTS headers)
    cmake_path(REPLACE_EXTENSION header .cpp OUTPUT_VARIABLE source)
    cmake_path(GET header FILENAME name)
    set(first_include "")
    if(EXISTS ${PROJECT_SOURCE_DIR}/${source})
        file(STRINGS ${source} first_include REGEX "^#include" LIMIT_COUNT 1)
    endif()
    if(NOT first_include MATCHES "[/\"]${name}\"")
        file(CONFIGURE OUTPUT headers/${header}.cpp CONTENT "#include \"${PROJECT_SOURCE_DIR}/${header}\"\n")
        list(APPEND header_sources ${PROJECT_BINARY_DIR}/headers/${header}.cpp)
    endif()
endforeach()
add_library(terrane_headers OBJECT ${header_sources})
target_include_directories(terrane_headers PRIVATE app plugins plugins/generators ${LUAJIT_INCLUDE_DIR})
target_link_libraries(terrane_headers PRIVATE terrane_editor terrane_test_support Qt6::Test)
