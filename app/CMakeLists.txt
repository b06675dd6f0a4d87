find_package(CLI11 REQUIRED CONFIG)

# The hosting library uses no Qt, so that the engine's tests can link it.
file(GLOB hosting_sources CONFIGURE_DEPENDS hosting/*.cpp)
add_library(terrane_hosting STATIC ${hosting_sources})
compile_by_folder(terrane_hosting)
target_include_directories(terrane_hosting PUBLIC .)
target_link_libraries(terrane_hosting PUBLIC terrane_core)
target_compile_definitions(terrane_hosting PUBLIC TERRANE_COMPILER="${CMAKE_CXX_COMPILER}")

add_executable(write_starter_set starter_set/main.cpp)
set_target_properties(write_starter_set PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(write_starter_set PRIVATE terrane_formats flora)
add_custom_command(TARGET write_starter_set POST_BUILD
    COMMAND write_starter_set ${PROJECT_BINARY_DIR}/share/terrane/library)

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
add_executable(terrane main.cpp ${command_sources})
compile_by_folder(terrane)
set_source_files_properties(commands/arguments.cpp PROPERTIES UNITY_GROUP all_) # It shares CLI11 with main.cpp.
target_link_libraries(terrane PRIVATE terrane_hosting terrane_editor CLI11::CLI11)
target_compile_definitions(terrane PRIVATE TERRANE_VERSION="${PROJECT_VERSION}")
add_dependencies(terrane terrane_runtime write_starter_set)

# `script`, `plugin new` and `plugin build` look for these files beside the program.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/terrane)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/core/sdk/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/cmake/plugin.map ${PROJECT_BINARY_DIR}/share/terrane/plugin.map SYMBOLIC)
foreach(folder IN ITEMS scripts templates)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/terrane/${folder} SYMBOLIC)
endforeach()
