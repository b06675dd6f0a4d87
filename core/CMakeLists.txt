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
    PUBLIC Terrane::sdk Boost::headers glm::glm-header-only
    PRIVATE libdeflate::libdeflate_shared ${LZ4_LIBRARY} ${ZIP_LIBRARY} PNG::PNG TIFF::TIFF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${format_sources})
add_library(terrane_core STATIC ${sources})
# Kernels are compiled separately, so that their inlining does not depend on other files.
compile_by_folder(terrane_core light/light.cpp mesh/mesher.cpp noise/noise.cpp)
target_include_directories(terrane_core PUBLIC .)
target_link_libraries(terrane_core
    PUBLIC terrane_formats glm::glm-header-only Boost::headers Boost::json Threads::Threads hwy::hwy SQLite3::SQLite3
    PRIVATE zstd::libzstd_shared ZLIB::ZLIB ${XXHASH_LIBRARY})
target_precompile_headers(terrane_core PRIVATE
    <algorithm> <chrono> <expected> <filesystem> <format> <functional> <map> <memory> <mutex> <ranges> <vector>
    <boost/unordered/unordered_flat_map.hpp> <glm/glm.hpp>)
set_source_files_properties(noise/noise.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
# Each noise lattice corner is one dependency chain, so the compiler must interleave corners to keep the CPU busy.
set_source_files_properties(noise/noise.cpp PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")
# Checks on references keep the kernels' vectors out of registers, and make a sanitized build many times slower.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES address)
    set_property(SOURCE light/light.cpp mesh/mesher.cpp noise/noise.cpp APPEND PROPERTY COMPILE_OPTIONS
        -fno-sanitize-address-use-after-scope -fno-sanitize=null,alignment,object-size,pointer-overflow)
endif()
