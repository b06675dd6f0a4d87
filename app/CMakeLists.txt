find_package(CLI11 REQUIRED CONFIG)

# The hosting library uses no Qt, so that the engine's tests can link it.
file(GLOB hosting_sources CONFIGURE_DEPENDS hosting/*.cpp)
add_library(terrane_hosting STATIC ${hosting_sources})
compile_by_folder(terrane_hosting)
target_include_directories(terrane_hosting PUBLIC .)
target_link_libraries(terrane_hosting PUBLIC terrane_core)
target_compile_definitions(terrane_hosting PUBLIC
    TERRANE_COMPILER="$<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:${CMAKE_CXX_COMPILER}>")

add_build_tool(write_starter_set starter_set/main.cpp terrane_formats flora)
add_custom_command(OUTPUT starter_set.stamp DEPENDS write_starter_set
    COMMAND write_starter_set ${PROJECT_BINARY_DIR}/share/terrane/library
    COMMAND ${CMAKE_COMMAND} -E touch starter_set.stamp)
add_custom_target(starter_set DEPENDS starter_set.stamp)

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
add_library(terrane_commands OBJECT main.cpp ${command_sources})
compile_by_folder(terrane_commands)
set_source_files_properties(commands/arguments.cpp PROPERTIES UNITY_GROUP all_) # It shares CLI11 with main.cpp.
target_link_libraries(terrane_commands PUBLIC terrane_hosting terrane_editor CLI11::CLI11)
target_compile_definitions(terrane_commands PRIVATE TERRANE_VERSION="${PROJECT_VERSION}")

add_executable(terrane)
target_link_libraries(terrane PRIVATE terrane_commands)
describe_program(terrane "Terrane's commands")
add_dependencies(terrane terrane_runtime starter_set)

# A Windows program either gets a console window or cannot be waited for in a terminal, so there is one of each kind.
if(WIN32)
    add_executable(terrane-editor WIN32)
    target_link_libraries(terrane-editor PRIVATE terrane_commands)
    set_target_properties(terrane-editor PROPERTIES qt_no_entrypoint ON)
    describe_program(terrane-editor Terrane)
    add_dependencies(terrane terrane-editor)
endif()

# `script`, `plugin new` and `plugin build` look for these files beside the program.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/terrane)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/core/sdk/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/cmake/plugin.map ${PROJECT_BINARY_DIR}/share/terrane/plugin.map SYMBOLIC)
foreach(folder IN ITEMS scripts templates)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/terrane/${folder} SYMBOLIC)
endforeach()
