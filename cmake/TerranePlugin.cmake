# terrane_add_plugin(NAME SOURCE... [FOLDER DIR]) adds the target NAME, which builds NAME.so or NAME.dll against the SDK alone.
function(terrane_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" FOLDER "")
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map)
    add_library(${name} MODULE ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE Terrane::sdk)
    if(MINGW) # The compiler's own DLLs are not on the machines that a plugin is shared with.
        target_link_options(${name} PRIVATE -static)
    elseif(NOT WIN32) # Hidden visibility is not enough: a library that exports a unique symbol can never be unloaded.
        target_link_options(${name} PRIVATE "SHELL:-Xlinker \"--version-script=${exports}\"")
        string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
        if(NOT "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}" MATCHES -fsanitize) # Clang leaves a sanitizer's symbols to the program.
            target_link_options(${name} PRIVATE LINKER:--no-undefined)
        endif()
    endif()
    set_target_properties(${name} PROPERTIES
        PREFIX "" LINK_DEPENDS ${exports} C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    # A library may ship beside the plugin. Terrane's own plugins inherit the program's search path instead.
    if(NOT PROJECT_NAME STREQUAL "Terrane")
        set_property(TARGET ${name} APPEND PROPERTY BUILD_RPATH "$ORIGIN")
        set_property(TARGET ${name} APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
    endif()
    if(arg_FOLDER)
        set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${arg_FOLDER})
    endif()
endfunction()
