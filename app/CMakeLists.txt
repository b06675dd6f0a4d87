find_package(CLI11 REQUIRED CONFIG)

file(GLOB host_sources CONFIGURE_DEPENDS host/*.cpp)
add_library(terrane_host STATIC ${host_sources})
compile_by_folder(terrane_host)
target_include_directories(terrane_host PUBLIC .)
target_link_libraries(terrane_host PUBLIC terrane_core Qt6::Core)
target_compile_definitions(terrane_host PUBLIC QT_NO_KEYWORDS TERRANE_COMPILER="${CMAKE_CXX_COMPILER}")

add_executable(terrane-helper helper/main.cpp)
target_link_libraries(terrane-helper PRIVATE terrane_host)
# It starts for every recipe, so it loads no library that it can do without.
target_link_options(terrane-helper PRIVATE LINKER:--as-needed)

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
add_executable(terrane main.cpp ${command_sources})
compile_by_folder(terrane)
set_source_files_properties(commands/arguments.cpp PROPERTIES UNITY_GROUP all_) # with main.cpp: both need CLI11
target_link_libraries(terrane PRIVATE terrane_host terrane_editor CLI11::CLI11)
target_compile_definitions(terrane PRIVATE TERRANE_VERSION="${PROJECT_VERSION}")
add_dependencies(terrane shipped_plugins terrane-helper)

# What `plugin new` and `plugin build` look for beside the program.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/terrane)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/core/sdk/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/cmake/plugin.map ${PROJECT_BINARY_DIR}/share/terrane/plugin.map SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/templates ${PROJECT_BINARY_DIR}/share/terrane/templates SYMBOLIC)
