find_package(CLI11 REQUIRED CONFIG)

file(GLOB host_sources CONFIGURE_DEPENDS host/*.cpp)
add_library(terrane_host STATIC ${host_sources})
target_include_directories(terrane_host PUBLIC .)
target_link_libraries(terrane_host PUBLIC terrane_core Qt6::Core)

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
add_executable(terrane main.cpp ${command_sources})
target_link_libraries(terrane PRIVATE terrane_host terrane_editor CLI11::CLI11)
target_compile_definitions(terrane PRIVATE TERRANE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(terrane PRIVATE
    <expected> <format> <ranges> <boost/json.hpp> <boost/unordered/unordered_flat_map.hpp> <glm/glm.hpp>)
add_dependencies(terrane shipped_plugins)
