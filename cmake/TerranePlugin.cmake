# terrane_add_plugin(NAME FOLDER dir SOURCES files...) builds dir/NAME.so against the SDK alone.
function(terrane_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" FOLDER SOURCES)
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map)
    add_library(${name}_plugin MODULE ${arg_SOURCES})
    target_link_libraries(${name}_plugin PRIVATE terrane_sdk)
    # Hidden visibility is not enough: a library that exports a unique symbol can never be unloaded.
    target_link_options(${name}_plugin PRIVATE "LINKER:--version-script=${exports}" LINKER:--no-undefined)
    set_target_properties(${name}_plugin PROPERTIES
        PREFIX ""
        OUTPUT_NAME ${name}
        LIBRARY_OUTPUT_DIRECTORY ${arg_FOLDER}
        LINK_DEPENDS ${exports}
        CXX_VISIBILITY_PRESET hidden)
endfunction()
