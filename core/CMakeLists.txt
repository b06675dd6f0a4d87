find_package(glm REQUIRED CONFIG)
find_package(hwy REQUIRED CONFIG)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(zstd REQUIRED CONFIG)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

find_package(libdeflate REQUIRED CONFIG)
find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

# Plugins that read files link this library too, so it uses only a few headers from the rest of core.
file(GLOB_RECURSE format_sources CONFIGURE_DEPENDS formats/*.cpp)
add_library(terrane_formats STATIC ${format_sources})
compile_by_folder(terrane_formats)
target_include_directories(terrane_formats PUBLIC .)
target_link_libraries(terrane_formats
    PUBLIC Terrane::sdk Boost::headers Boost::json glm::glm-header-only
    PRIVATE libdeflate::libdeflate_shared ${LZ4_LIBRARY} ${ZIP_LIBRARY} PNG::PNG TIFF::TIFF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.cpp)
list(REMOVE_ITEM sources ${format_sources} ${runtime_sources} ${CMAKE_CURRENT_SOURCE_DIR}/helper/main.cpp)
add_library(terrane_core STATIC ${sources})
# Kernels are compiled separately, so that their inlining does not depend on other files.
compile_by_folder(terrane_core light/light.cpp mesh/mesher.cpp noise/noise.cpp)
target_include_directories(terrane_core PUBLIC .)
target_link_libraries(terrane_core
    PUBLIC terrane_formats glm::glm-header-only Boost::headers Threads::Threads hwy::hwy SQLite3::SQLite3
    PRIVATE zstd::libzstd_shared ZLIB::ZLIB ${XXHASH_LIBRARY} ${ZIP_LIBRARY})
target_precompile_headers(terrane_core PRIVATE
    <algorithm> <chrono> <expected> <filesystem> <format> <functional> <map> <memory> <mutex> <ranges> <vector>
    <boost/unordered/unordered_flat_map.hpp> <glm/glm.hpp>)
set_source_files_properties(noise/noise.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
# Each noise lattice corner is one dependency chain, so the compiler must interleave corners to keep the CPU busy.
set_source_files_properties(noise/noise.cpp PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")
# The library and its helper are laid out in the build folder as they are when installed.
add_library(terrane_runtime SHARED ${runtime_sources})
add_library(Terrane::runtime ALIAS terrane_runtime)
compile_by_folder(terrane_runtime runtime/unpack.cpp)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/runtime/runtime.map)
target_include_directories(terrane_runtime INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/sdk/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(terrane_runtime PRIVATE terrane_core)
# It is never unloaded, since a game's threads may hold its thread-local scratch space.
target_link_options(terrane_runtime PRIVATE "SHELL:-Xlinker \"--version-script=${exports}\""
    LINKER:--no-undefined,--as-needed,-z,nodelete)
# A linker with a system root of its own, as conda's has, does not follow the search path of the library in a build folder.
cmake_path(GET XXHASH_LIBRARY PARENT_PATH libraries)
target_link_options(terrane_runtime INTERFACE $<BUILD_INTERFACE:LINKER:-rpath-link=${libraries}>)
set_target_properties(terrane_runtime PROPERTIES OUTPUT_NAME terrane EXPORT_NAME runtime SOVERSION 1
    LINK_DEPENDS ${exports} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_executable(terrane-helper helper/main.cpp)
target_link_libraries(terrane-helper PRIVATE terrane_core)
# The helper starts once per recipe, so it loads only the libraries that it needs.
target_link_options(terrane-helper PRIVATE LINKER:--as-needed)
add_dependencies(terrane_runtime terrane-helper shipped_plugins)

# Checks on references keep the kernels' vectors out of registers, and make a sanitized build many times slower.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES address)
    set_property(SOURCE light/light.cpp mesh/mesher.cpp noise/noise.cpp APPEND PROPERTY COMPILE_OPTIONS
        -fno-sanitize-address-use-after-scope -fno-sanitize=null,alignment,object-size,pointer-overflow)
endif()
