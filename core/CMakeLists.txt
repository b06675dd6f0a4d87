find_package(glm REQUIRED CONFIG)
find_package(hwy REQUIRED CONFIG)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(zstd REQUIRED CONFIG)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

find_library(DEFLATE_LIBRARY deflate REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

file(GLOB system_sources CONFIGURE_DEPENDS system/*.cpp system/${system}/*.cpp)
add_library(terrane_system STATIC ${system_sources})
compile_by_folder(terrane_system system/windows/desktop.cpp)
target_include_directories(terrane_system PUBLIC .)
target_link_libraries(terrane_system PUBLIC Threads::Threads)
# Only the C++ library calls what listings.cpp defines, and it comes too late for the linker to take that from here.
target_link_options(terrane_system INTERFACE $<$<BOOL:${MINGW}>:LINKER:--require-defined=_wopendir>)

# Plugins that read files link this library too, so it uses only a few headers from the rest of core.
file(GLOB_RECURSE format_sources CONFIGURE_DEPENDS formats/*.cpp)
add_library(terrane_formats STATIC ${format_sources})
compile_by_folder(terrane_formats)
target_include_directories(terrane_formats PUBLIC .)
target_link_libraries(terrane_formats
    PUBLIC terrane_system Terrane::sdk Boost::headers Boost::json glm::glm-header-only
    PRIVATE ${DEFLATE_LIBRARY} ${LZ4_LIBRARY} ${ZIP_LIBRARY} PNG::PNG TIFF::TIFF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.cpp)
list(REMOVE_ITEM sources ${format_sources} ${runtime_sources} ${CMAKE_CURRENT_SOURCE_DIR}/helper/main.cpp)
list(FILTER sources EXCLUDE REGEX "/core/system/([a-z]+/)?[a-z_]+\\.cpp$")
add_library(terrane_core STATIC ${sources})
# Kernels are compiled separately, so that their inlining does not depend on other files.
compile_by_folder(terrane_core light/light.cpp mesh/mesher.cpp mesh/rectangle_list.cpp noise/noise.cpp)
target_include_directories(terrane_core PUBLIC .)
target_link_libraries(terrane_core
    PUBLIC terrane_formats glm::glm-header-only Boost::headers Threads::Threads hwy::hwy SQLite3::SQLite3
    PRIVATE zstd::libzstd ZLIB::ZLIB ${XXHASH_LIBRARY} ${ZIP_LIBRARY})
target_precompile_headers(terrane_core PRIVATE
    <algorithm> <chrono> <expected> <filesystem> <format> <functional> <map> <memory> <mutex> <ranges> <vector>
    <boost/unordered/unordered_flat_map.hpp> <glm/glm.hpp>)
set_source_files_properties(mesh/rectangle_list.cpp noise/noise.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
# Each noise lattice corner is one dependency chain, so the compiler must interleave corners to keep the CPU busy.
set_source_files_properties(noise/noise.cpp PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")
# The library and its helper are laid out in the build folder as they are when installed.
add_library(terrane_runtime SHARED ${runtime_sources})
add_library(Terrane::runtime ALIAS terrane_runtime)
compile_by_folder(terrane_runtime runtime/unpack.cpp)
target_include_directories(terrane_runtime INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/sdk/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(terrane_runtime PRIVATE terrane_core)
export_runtime(terrane_runtime)
describe_program(terrane_runtime "Terrane's runtime")
set_target_properties(terrane_runtime PROPERTIES OUTPUT_NAME terrane EXPORT_NAME runtime
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_executable(terrane-helper helper/main.cpp)
target_link_libraries(terrane-helper PRIVATE terrane_core)
describe_program(terrane-helper "Terrane's helper for plugins")
# The helper starts once per recipe, so it loads only the libraries that it needs.
target_link_options(terrane-helper PRIVATE LINKER:--as-needed)
add_dependencies(terrane_runtime terrane-helper shipped_plugins)

# Checks on references keep the kernels' vectors out of registers, and make a sanitized build many times slower.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES address)
    set_property(SOURCE light/light.cpp mesh/mesher.cpp mesh/rectangle_list.cpp noise/noise.cpp APPEND PROPERTY COMPILE_OPTIONS
        -fno-sanitize-address-use-after-scope -fno-sanitize=null,alignment,object-size,pointer-overflow)
endif()
