cmake_minimum_required(VERSION 3.25...3.28)
project(Terrane VERSION 0.2.0 LANGUAGES C CXX)

include(cmake/TerranePlugin.cmake)
add_subdirectory(core/sdk)
option(TERRANE_RUNTIME "In another project's build, also build libterrane" OFF)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT TERRANE_RUNTIME)
    return() # The SDK alone needs no library.
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15)
    message(FATAL_ERROR "Terrane needs GCC 15, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}; see docs/runtime.md")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)

find_package(Boost 1.91 REQUIRED CONFIG COMPONENTS json)
include(cmake/Unity.cmake)
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
include(cmake/${system}/System.cmake)

add_subdirectory(core)
add_subdirectory(plugins/generators)
add_subdirectory(plugins/lodcache)
if(NOT PROJECT_IS_TOP_LEVEL)
    return() # A game needs no Qt.
endif()

find_package(Boost 1.91 REQUIRED CONFIG COMPONENTS unit_test_framework)
find_package(Qt6 6.11 REQUIRED COMPONENTS Core Gui Widgets Test)
set(QT_NO_PRIVATE_MODULE_WARNING ON) # Qt RHI is public API that ships among the private headers
find_package(Qt6 REQUIRED COMPONENTS GuiPrivate)

add_subdirectory(editor)
add_subdirectory(app)
add_subdirectory(examples)
include(cmake/Install.cmake)

enable_testing()
add_subdirectory(tests)
if(NOT TERRANE_UNITY)
    include(cmake/Standalone.cmake)
endif()
