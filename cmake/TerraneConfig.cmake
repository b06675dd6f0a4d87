include(${CMAKE_CURRENT_LIST_DIR}/TerraneTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TerranePlugin.cmake)
