cmake_minimum_required(VERSION 3.25)
project(TerraneExamples C)

if(NOT TARGET Terrane::runtime)
    find_package(Terrane 0.2 REQUIRED)
endif()

add_executable(count_blocks count_blocks.c)
target_link_libraries(count_blocks PRIVATE Terrane::runtime)

find_package(glfw3 3.3 QUIET)
if(glfw3_FOUND)
    find_package(OpenGL REQUIRED)
    add_executable(walk walk.c)
    target_link_libraries(walk PRIVATE Terrane::runtime glfw OpenGL::GL m)
elseif(NOT CMAKE_CROSSCOMPILING)
    message(WARNING "The walk example needs GLFW, and is left out.")
endif()
