find_package(PNG REQUIRED)
find_package(zstd REQUIRED CONFIG)

# Only the tests load these plugins.
set(fixtures ${CMAKE_CURRENT_BINARY_DIR}/fixtures)
terrane_add_plugin(in_plain_c fixtures/in_plain_c.c FOLDER ${fixtures}/good)
terrane_add_plugin(wayward fixtures/wayward.cpp FOLDER ${fixtures}/good)
target_compile_options(wayward PRIVATE -fno-sanitize=all) # Its faults are deliberate.
terrane_add_plugin(future_abi fixtures/in_plain_c.c FOLDER ${fixtures}/bad)
target_compile_definitions(future_abi PRIVATE CLAIMED_ABI=99)
terrane_add_plugin(test_caches fixtures/test_caches.cpp FOLDER ${fixtures}/good)
target_link_libraries(test_caches PRIVATE lodcache_parts)
terrane_add_plugin(pack_reader fixtures/pack_reader.cpp FOLDER ${fixtures}/game)
target_link_libraries(pack_reader PRIVATE terrane_formats)
# This plugin is the shipped terrain, limited to SSE2.
get_target_property(terrain_sources terrain SOURCES)
terrane_add_plugin(baseline_terrain ${terrain_sources} FOLDER ${fixtures}/baseline)
compile_by_folder(baseline_terrain)
target_compile_definitions(baseline_terrain PRIVATE TERRANE_BASELINE_ONLY)
target_link_libraries(baseline_terrain PRIVATE generator_parts flora)
set_target_properties(baseline_terrain future_abi PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # Lint each source once.
terrane_add_plugin(my_hills ../app/templates/my_hills.cpp FOLDER ${fixtures}/template)
terrane_add_plugin(my_cache ../app/templates/my_cache.cpp FOLDER ${fixtures}/template)

set(frozen_source ${CMAKE_CURRENT_SOURCE_DIR}/frozen/v1/abi.cpp)
if(WIN32) # It was written for Linux, where a path is a string.
    file(READ ${frozen_source} text)
    string(REPLACE ".stem()" ".stem().string()" text "${text}")
    set(frozen_source ${CMAKE_CURRENT_BINARY_DIR}/frozen_abi.cpp)
    file(CONFIGURE OUTPUT ${frozen_source} CONTENT "@text@" @ONLY)
endif()
terrane_add_plugin(frozen_abi ${frozen_source} FOLDER ${fixtures}/frozen)
target_include_directories(frozen_abi BEFORE PRIVATE frozen/v1/include)
set_target_properties(frozen_abi PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # Lint each source once.
terrane_add_plugin(rebuilt_abi ${frozen_source} FOLDER ${fixtures}/rebuilt)
terrane_add_plugin(rebuilt_sdk frozen/v1/sdk.cpp FOLDER ${fixtures}/rebuilt)
terrane_add_plugin(frozen_abi_2 frozen/v2/abi.c FOLDER ${fixtures}/frozen)
target_include_directories(frozen_abi_2 BEFORE PRIVATE frozen/v2/include)
set_target_properties(frozen_abi_2 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
terrane_add_plugin(rebuilt_abi_2 frozen/v2/abi.c FOLDER ${fixtures}/rebuilt)
terrane_add_plugin(rebuilt_sdk_2 frozen/v2/sdk.cpp FOLDER ${fixtures}/rebuilt)

# This game knows only the frozen header.
add_executable(frozen_game frozen/runtime1/game.c)
target_include_directories(frozen_game BEFORE PRIVATE frozen/runtime1/include)
target_link_libraries(frozen_game PRIVATE Terrane::runtime)
set_target_properties(frozen_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${fixtures})

add_executable(worldgen_probe readers/worldgen_probe.cpp)
target_link_libraries(worldgen_probe PRIVATE worldgen)
set_target_properties(worldgen_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${fixtures})

include(fixtures/grown.cmake)

foreach(build IN ITEMS First Second Crashing Unloadable Unlinked Bumped)
    terrane_add_plugin(${build} fixtures/evolving.cpp FOLDER ${fixtures}/evolving)
    target_compile_definitions(${build} PRIVATE BUILD=${build})
    set_target_properties(${build} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    list(APPEND evolving_plugins ${build})
endforeach()
set_target_properties(First PROPERTIES EXPORT_COMPILE_COMMANDS ON)
if(WIN32) # A DLL names the library of each function that it lacks.
    file(CONFIGURE OUTPUT never_shipped.cpp CONTENT "int neverDefined() { return 0; }")
    add_library(never_shipped SHARED ${CMAKE_CURRENT_BINARY_DIR}/never_shipped.cpp)
    set_target_properties(never_shipped PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(Unlinked PRIVATE never_shipped)
else()
    target_link_options(Unlinked PRIVATE LINKER:-z,undefs)
endif()

add_executable(errand fixtures/errand.cpp)
target_link_libraries(errand PRIVATE terrane_system)
describe_program(errand "A tool for tests")
set_target_properties(errand PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${fixtures})

foreach(build IN ITEMS debug release)
    add_executable(buggy_${build} fixtures/buggy.cpp)
    target_include_directories(buggy_${build} PRIVATE ../core)
    set_target_properties(buggy_${build} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${fixtures})
endforeach()
target_compile_options(buggy_debug PRIVATE -UNDEBUG)
target_compile_definitions(buggy_release PRIVATE NDEBUG)

set(drive $<$<BOOL:${WIN32}>:Z:>) # Wine shows the machine's files there.
add_library(terrane_test_support STATIC support/terrain.cpp support/${system}/system.cpp)
target_include_directories(terrane_test_support PUBLIC .)
target_link_libraries(terrane_test_support PUBLIC terrane_hosting)
add_dependencies(terrane_test_support shipped_plugins terrane-helper starter_set errand ${evolving_plugins})
target_compile_definitions(terrane_test_support PUBLIC
    SOURCE_FOLDER="${drive}${PROJECT_SOURCE_DIR}" FIXTURE_FOLDER="${drive}${fixtures}" TOOLCHAIN_FOLDER="${QT6_INSTALL_PREFIX}"
    LIBRARY_EXTENSION="${CMAKE_SHARED_MODULE_SUFFIX}")
if(WIN32)
    include(support/windows/Wine.cmake)
endif()

add_library(terrane_fuzz_targets STATIC fuzz/file_targets.cpp fuzz/targets.cpp)
target_include_directories(terrane_fuzz_targets PUBLIC .)
target_link_libraries(terrane_fuzz_targets PRIVATE terrane_test_support lodcache_parts zstd::libzstd)
# The fuzzer links only with Clang, in the preset that `./dev fuzz` uses.
add_executable(terrane-fuzz EXCLUDE_FROM_ALL fuzz/main.cpp)
target_link_libraries(terrane-fuzz PRIVATE terrane_fuzz_targets)
target_link_options(terrane-fuzz PRIVATE -fsanitize=fuzzer)

add_library(terrane_test_main OBJECT main.cpp)
target_link_libraries(terrane_test_main PUBLIC terrane_test_support terrane_fuzz_targets lodcache_parts
    Boost::unit_test_framework PNG::PNG ${ZIP_LIBRARY})
# Lightly optimised tests build faster, and spend their time in the optimised libraries.
target_compile_options(terrane_test_main PUBLIC -Og)
configure_file(.clang-tidy .clang-tidy COPYONLY) # The unity sources are in the build folder.

set(suite_seconds 600)
if(CMAKE_CXX_FLAGS_RELEASE MATCHES sanitize)
    set(suite_seconds 3600)
endif()

# Makes terrane-LABEL-tests, with a CTest entry for each source, whose suite has the file's name.
function(add_suites label)
    add_executable(terrane-${label}-tests ${ARGN})
    target_link_libraries(terrane-${label}-tests PRIVATE terrane_test_main)
    describe_program(terrane-${label}-tests "Terrane's tests")
    foreach(source IN LISTS ARGN)
        string(REGEX REPLACE ".*/(.*)_test.cpp" "\\1" suite ${source})
        add_test(NAME ${suite} COMMAND terrane-${label}-tests --run_test=${suite}_suite)
        set_tests_properties(${suite} PROPERTIES LABELS ${label} TIMEOUT ${suite_seconds})
        if(label STREQUAL program) # Mesa leaks when it is unloaded, and then has no name to suppress
            set_tests_properties(${suite} PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
        endif()
        if(source MATCHES "/editor/[^/]+$") # Under `ctest -j`, their windows would take the keyboard from each other.
            set_tests_properties(${suite} PROPERTIES RESOURCE_LOCK display)
        endif()
    endforeach()
endfunction()

# The engine's suites link no Qt, so they need no display, and ThreadSanitizer can see into all their threads.
file(GLOB_RECURSE core_tests CONFIGURE_DEPENDS core/*.cpp)
file(GLOB_RECURSE engine_tests CONFIGURE_DEPENDS plugins/*.cpp app/hosting/*.cpp)
add_suites(engine ${core_tests} ${engine_tests})
target_link_libraries(terrane-engine-tests PRIVATE Terrane::runtime worldgen)
compile_by_folder(terrane-engine-tests)
set_source_files_properties(${core_tests} PROPERTIES UNITY_GROUP all_core)
set(test_headers <expected> <filesystem> <format> <random> <ranges> <boost/json.hpp> <boost/test/unit_test.hpp>
    <boost/unordered/unordered_flat_map.hpp> <glm/glm.hpp>)
target_precompile_headers(terrane-engine-tests PRIVATE ${test_headers})
add_dependencies(terrane-engine-tests in_plain_c wayward future_abi test_caches baseline_terrain my_hills
    buggy_debug buggy_release abi_probe grown_abi_probe frozen_abi rebuilt_abi rebuilt_sdk grown_abi grown_sdk)
set_tests_properties(worldgen_game PROPERTIES ENVIRONMENT BOOST_TEST_LOG_LEVEL=test_suite SKIP_REGULAR_EXPRESSION "are not set")
set_tests_properties(soak PROPERTIES TIMEOUT 86400) # TERRANE_SOAK_MINUTES can make it long.

file(GLOB_RECURSE program_tests CONFIGURE_DEPENDS app/*.cpp editor/*.cpp)
list(REMOVE_ITEM program_tests ${engine_tests})
if(WIN32) # These drive the Linux toolchain and its package.
    list(FILTER program_tests EXCLUDE REGEX "/(dev_script|fetching|install)_test")
else()
    list(FILTER program_tests EXCLUDE REGEX "/app/windows/")
endif()
add_suites(program ${program_tests})
target_sources(terrane-program-tests PRIVATE support/process.cpp support/pictures.cpp)
compile_by_folder(terrane-program-tests)
target_link_libraries(terrane-program-tests PRIVATE terrane_editor Qt6::Test)
target_precompile_headers(terrane-program-tests PRIVATE ${test_headers} <QtCore>)
add_dependencies(terrane-program-tests terrane in_plain_c wayward future_abi test_caches baseline_terrain my_hills
    frozen_abi rebuilt_abi rebuilt_sdk frozen_abi_2 rebuilt_abi_2 rebuilt_sdk_2 frozen_game pack_reader)
add_executable(terrane-kernels bench/systems/kernels.cpp)
target_link_libraries(terrane-kernels PRIVATE terrane_test_support)
describe_program(terrane-kernels "A benchmark")

if(WIN32)
    return()
endif()
set_tests_properties(fetching PROPERTIES TIMEOUT 1800) # It builds the engine again.

foreach(layer render tools model view widgets panels dialogs menus)
    list(APPEND layer_paths "-D${layer}=$<TARGET_PROPERTY:terrane_${layer},INCLUDE_DIRECTORIES>")
endforeach()
add_test(NAME editor_layers COMMAND ${CMAKE_COMMAND} -Dcompiler=${CMAKE_CXX_COMPILER} ${layer_paths}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/editor/layers_test.cmake)

find_package(benchmark REQUIRED CONFIG)
file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(terrane-bench support/pictures.cpp ${bench_sources})
compile_by_folder(terrane-bench bench/mesh.cpp bench/noise.cpp bench/textbook_mesher.cpp)
set_source_files_properties(bench/textbook_mesher.cpp PROPERTIES COMPILE_OPTIONS -march=native)
target_link_libraries(terrane-bench PRIVATE terrane_test_support terrane_editor Terrane::runtime benchmark::benchmark zstd::libzstd)
add_executable(terrane-locks bench/locks/main.cpp)
target_link_libraries(terrane-locks PRIVATE terrane_test_support ${CMAKE_DL_LIBS})
add_dependencies(terrane-bench terrane terrane-locks my_hills count_blocks)
